// One rule's count of pods by domain. Follows scheduling/topologygroup.go.
import type { Taint } from "../../../model/pod.ts";
import { HOSTNAME } from "../../../model/well-known.ts";
import type { PodQuery } from "../../../scheduler/pod.ts";
import { allows, type Requirements, type ValueSet } from "../requirements.ts";

export type TopologyType = "topology spread" | "pod affinity" | "pod anti-affinity";

export interface TopologyRule {
  type: TopologyType;
  key: string;
  query: PodQuery;
  maxSkew?: number;
  minDomains?: number;
  /** Whether pods on such a node count. Only a spread leaves any out. */
  countsOn?(taints: readonly Taint[], requirements: Requirements): boolean;
}

export interface DomainQuestion {
  /** Whether the rule selects the pod itself. */
  selfSelecting: boolean;
  podDomains: ValueSet;
  nodeDomains: ValueSet;
  /** Orders domains that tie. */
  chance(domain: string): number;
}

export class TopologyGroup {
  readonly rule: TopologyRule;
  readonly query: PodQuery;
  /** Empty domains too, except for the hostname. */
  readonly counts: Map<string, number>;

  constructor(rule: TopologyRule, domains: Iterable<string>) {
    this.rule = rule;
    this.query = rule.query;
    this.counts = new Map([...domains].map((domain) => [domain, 0]));
  }

  record(domain: string): void {
    this.counts.set(domain, (this.counts.get(domain) ?? 0) + 1);
  }

  /** Whether a node that it turns down once is turned down for the rest of the round, since counts only rise. */
  refusesForGood(): boolean {
    const { type, key } = this.rule;
    return type === "pod anti-affinity" || (type === "topology spread" && key === HOSTNAME);
  }

  /** The domains to which the pod may go. */
  domainsFor(question: DomainQuestion): string[] {
    const { type, key, maxSkew = 1 } = this.rule;
    const { selfSelecting, podDomains, nodeDomains, chance } = question;
    const count = (domain: string): number => this.counts.get(domain) ?? 0;
    const byChance = (a: string, b: string): number => chance(a) - chance(b);
    const open = this.openDomains(nodeDomains);
    if (type === "topology spread") {
      const most = maxSkew + (key === HOSTNAME ? 0 : this.leastCount(podDomains)) - Number(selfSelecting);
      return open
        .filter((domain) => count(domain) <= most)
        .sort((a, b) => count(a) - count(b) || byChance(a, b))
        .slice(0, 1);
    }
    const wanted = open.filter((domain) => allows(podDomains, domain));
    if (type === "pod anti-affinity") return wanted.filter((domain) => count(domain) === 0);
    const occupied = wanted.filter((domain) => count(domain) > 0);
    if (occupied.length > 0 || !selfSelecting) return occupied;
    for (const [domain, pods] of this.counts) if (pods > 0 && allows(podDomains, domain)) return [];
    // The first pod of its kind. Upstream's order of maps now and then leaves it a second domain.
    return wanted.sort(byChance).slice(0, 1);
  }

  private openDomains(nodeDomains: ValueSet): string[] {
    if (nodeDomains.complement) return [...this.counts.keys()].filter((domain) => allows(nodeDomains, domain));
    return [...nodeDomains.values].filter((domain) => this.rule.key === HOSTNAME || this.counts.has(domain));
  }

  private leastCount(podDomains: ValueSet): number {
    let [least, domains] = [Infinity, 0];
    for (const [domain, count] of this.counts)
      if (allows(podDomains, domain)) [least, domains] = [Math.min(least, count), domains + 1];
    return domains < (this.rule.minDomains ?? 0) ? 0 : least;
  }
}
