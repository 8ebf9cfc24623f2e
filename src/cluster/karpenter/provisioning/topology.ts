// The spread and affinity rules of one round. Follows scheduling/topology.go and topologynodefilter.go.
import { ensure } from "../../../model/collections.ts";
import { type FieldRef, within } from "../../../model/field.ts";
import { draw, mix } from "../../../model/hash.ts";
import type { Taint, Toleration } from "../../../model/pod.ts";
import { labelOf } from "../../../model/selector.ts";
import { HOSTNAME } from "../../../model/well-known.ts";
import type { NodeInfo, PodInfo } from "../../../scheduler/node.ts";
import type { AffinityTerm, PodQuery, PodTemplate, SpreadConstraint } from "../../../scheduler/pod.ts";
import { inNamespace } from "../../../scheduler/query.ts";
import { QueryIndex } from "../../../scheduler/snapshot/query-index.ts";
import type { Cluster } from "../../state/cluster.ts";
import {
  conflictOf,
  NO_KEY,
  oneOf,
  onlyValue,
  type Requirements,
  requirementsOfLabels,
  valuesOf,
} from "../requirements.ts";
import type { Mismatch } from "./pod-error.ts";
import type { PodNeeds } from "./pod-needs.ts";
import { untolerated } from "./pool-template.ts";
import type { LabelRule, ProvisioningRequest } from "./request.ts";
import type { Pools } from "./setup.ts";
import { TopologyGroup, type TopologyRule } from "./topology-group.ts";

/** A group that limits where a pod goes. */
interface Binding {
  group: TopologyGroup;
  field: FieldRef;
  preferred: boolean;
  selfSelecting: boolean;
}

/** Counts the pods that have a required anti-affinity term, and binds the pods that the term selects. */
interface InverseGroup {
  query: PodQuery;
  group: TopologyGroup;
  field: FieldRef;
}

function domainOf({ state }: NodeInfo, key: string): string | undefined {
  return labelOf(state.labels, key) ?? (key === HOSTNAME ? state.name : undefined);
}

function repels({ anti, required }: AffinityTerm): boolean {
  return anti && required;
}

function ruleOfTerm({ anti, topologyKey, existing }: AffinityTerm): TopologyRule {
  return { type: anti ? "pod anti-affinity" : "pod affinity", key: topologyKey, query: existing };
}

export class RoundTopology {
  private readonly cluster: Cluster;
  private readonly pools: Pools;
  /** The round's pods, which do not count where they now stand. */
  private readonly moving: ReadonlySet<PodInfo>;
  private readonly stays: (node: NodeInfo) => boolean;
  private readonly groups = new Map<string, TopologyGroup>();
  private readonly index = new QueryIndex<TopologyGroup>();
  private readonly inverses = new Map<string, InverseGroup>();
  private readonly inverseIndex = new QueryIndex<InverseGroup>();
  private readonly selecting = new Map<PodTemplate, { known: number; groups: TopologyGroup[] }>();
  private readonly bindings = new Map<PodTemplate, Map<PodNeeds, Binding[]>>();
  private draws = 0;

  constructor(
    cluster: Cluster,
    pools: Pools,
    requests: readonly ProvisioningRequest[],
    stays: (node: NodeInfo) => boolean,
  ) {
    this.cluster = cluster;
    this.pools = pools;
    this.stays = stays;
    this.moving = new Set(requests.map(({ pod }) => pod));
    const samples = [...new Map(requests.map((request) => [request.pod.template, request])).values()];
    const held = new Set(samples.flatMap(({ pod }) => cluster.snapshot.pods.termsMatching(pod.template)));
    for (const { term, tally } of held)
      for (const pod of repels(term) ? tally.pods : []) {
        if (!pod.node || this.moving.has(pod)) continue;
        const [{ group }, domain] = [this.inverseOf(term, pod), labelOf(pod.node.state.labels, term.topologyKey)];
        if (domain !== undefined) group.record(domain);
      }
    for (const { pod, needs } of samples) for (const term of needs.terms.filter(repels)) this.inverseOf(term, pod);
    for (const request of samples) this.bindingsOf(request);
  }

  /** Equal for pods with the same needs that every rule takes alike. */
  identityOf(request: ProvisioningRequest): string {
    const bindings = this.bindingsOf(request);
    return bindings
      .map(({ group: { rule }, selfSelecting }) => `${rule.key} ${rule.query.key} ${selfSelecting}`)
      .join();
  }

  /** Each group's answer for a node or claim. They are asked apart, and nothing is tried again if they disagree. */
  rulesFor(request: ProvisioningRequest, held: Requirements): LabelRule[] | Mismatch {
    const rules: LabelRule[] = [];
    const chance = (domain: string): number => draw(mix(this.cluster.seed, this.draws), domain);
    for (const { group, field, preferred, selfSelecting } of this.bindingsOf(request)) {
      const { type, key } = group.rule;
      const [podDomains, nodeDomains] = [valuesOf(request.needs.strict, key), valuesOf(held, key)];
      this.draws++;
      const domains = group.domainsFor({ selfSelecting, podDomains, nodeDomains, chance });
      if (domains.length === 0)
        return {
          forGood: group.refusesForGood(),
          error: () => ({ kind: "topology", type, counts: group.counts, podDomains, nodeDomains, field }),
        };
      rules.push({
        origin: "topology",
        set: oneOf(key, domains),
        field,
        pod: request.pod.key,
        preferred,
        topology: type,
      });
    }
    return rules;
  }

  /** Counts a pod that has been given a place. */
  record({ pod, needs }: ProvisioningRequest, taints: readonly Taint[], requirements: Requirements): void {
    const everywhere = (group: TopologyGroup): void => {
      for (const domain of requirements.get(group.rule.key)?.values ?? []) group.record(domain);
    };
    for (const group of this.groupsSelecting(pod.template)) {
      const { type, key, countsOn } = group.rule;
      const domain = onlyValue(valuesOf(requirements, key));
      if (type === "pod anti-affinity") everywhere(group);
      else if (domain !== undefined && (countsOn?.(taints, requirements) ?? true)) group.record(domain);
    }
    for (const group of new Set(needs.terms.filter(repels).map((term) => this.inverseOf(term, pod).group)))
      everywhere(group);
  }

  private groupsSelecting(template: PodTemplate): TopologyGroup[] {
    const known = this.index.size;
    if (this.selecting.get(template)?.known !== known)
      this.selecting.set(template, { known, groups: this.index.matching(template) });
    return this.selecting.get(template)!.groups;
  }

  private bindingsOf({ pod: { template, source }, needs }: ProvisioningRequest): Binding[] {
    const bound = (group: TopologyGroup, field: FieldRef, preferred: boolean): Binding => ({
      group,
      field,
      preferred,
      selfSelecting: group.query.matches(template),
    });
    const byNeeds = ensure(this.bindings, template, () => new Map());
    return ensure(byNeeds, needs, () => {
      const all = [
        ...needs.spreads.map((spread) =>
          bound(
            this.groupOfSpread(spread, template.namespace, needs),
            within(source, ...(spread.path ?? [])),
            spread.whenUnsatisfiable === "ScheduleAnyway",
          ),
        ),
        ...needs.terms.map((term) =>
          bound(this.groupOfTerm(term, needs), within(source, ...term.path), !term.required),
        ),
        ...this.inverseIndex.matching(template).map(({ group, field }) => bound(group, field, false)),
      ];
      // Identical rules are one group, which is asked once. A refusal that lasts saves asking the others again.
      return all
        .filter((binding, i) => all.findIndex(({ group }) => group === binding.group) === i)
        .sort((a, b) => Number(b.group.refusesForGood()) - Number(a.group.refusesForGood()));
    });
  }

  /** With tolerations, only the domains of pools that they open. */
  private poolDomains(key: string, tolerations?: readonly Toleration[]): string[] {
    return [...this.pools.domainsOf(key)].flatMap(([domain, pools]) =>
      !tolerations || [...pools].some(({ taints }) => untolerated(taints, tolerations).length === 0) ? domain : [],
    );
  }

  private inverseOf(term: AffinityTerm, { template, source }: PodInfo): InverseGroup {
    return ensure(this.inverses, `${term.topologyKey} ${term.existing.key}`, () => {
      const group = new TopologyGroup(
        ruleOfTerm(term),
        this.poolDomains(term.topologyKey, template.spec.tolerations ?? []),
      );
      const inverse = { query: group.query, group, field: within(source, ...term.path) };
      this.inverseIndex.add(inverse);
      return inverse;
    });
  }

  private groupOfTerm(term: AffinityTerm, { tolerations }: PodNeeds): TopologyGroup {
    return ensure(this.groups, `${term.anti} ${term.topologyKey} ${term.existing.key}`, () =>
      this.counted(ruleOfTerm(term), tolerations),
    );
  }

  private groupOfSpread(spread: SpreadConstraint, namespace: string, needs: PodNeeds): TopologyGroup {
    const { topologyKey: key, maxSkew, minDomains, nodeAffinityPolicy, nodeTaintsPolicy } = spread;
    const query = inNamespace(namespace, spread.selector);
    const tolerations = nodeTaintsPolicy === "Honor" ? needs.tolerations : undefined;
    // Upstream tells node filters apart by their keys and tolerations, so a relaxed pod may start a count of its own.
    const filter = [needs.alternatives.map((each) => [...each.keys()].sort()), needs.tolerations];
    const identity = JSON.stringify([key, query.key, maxSkew, nodeAffinityPolicy, nodeTaintsPolicy, filter]);
    const countsOn = (taints: readonly Taint[], held: Requirements): boolean =>
      (nodeAffinityPolicy === "Ignore" || needs.alternatives.some((wanted) => !conflictOf(held, wanted, NO_KEY))) &&
      (!tolerations || untolerated(taints, tolerations).length === 0);
    return ensure(this.groups, identity, () =>
      this.counted({ type: "topology spread", key, query, maxSkew, minDomains, countsOn }, tolerations),
    );
  }

  /** A new group, with the domains of the pools and the nodes, and the pods that run now. */
  private counted(rule: TopologyRule, tolerations: readonly Toleration[] | undefined): TopologyGroup {
    const { snapshot } = this.cluster;
    const { key, query, countsOn } = rule;
    const group = new TopologyGroup(rule, this.poolDomains(key, tolerations));
    const counts = ({ state }: NodeInfo): boolean =>
      countsOn?.(state.taints, requirementsOfLabels(state.labels)) ?? true;
    for (const node of key === HOSTNAME ? [] : snapshot.nodes()) {
      const domain = domainOf(node, key);
      if (domain !== undefined && !group.counts.has(domain) && this.stays(node) && counts(node))
        group.counts.set(domain, 0);
    }
    for (const pod of snapshot.pods.matching(query).pods) {
      if (!pod.node || pod.terminating || this.moving.has(pod)) continue;
      const domain = domainOf(pod.node, key);
      if (domain !== undefined && counts(pod.node)) group.record(domain);
    }
    this.index.add(group);
    return group;
  }
}
