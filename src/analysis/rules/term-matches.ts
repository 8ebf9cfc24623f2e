import type { PodState } from "../../cluster/results/cluster-state.ts";
import { plural } from "../../model/phrase.ts";
import { equalTo, labelOf, matches, matchesNodeTerm } from "../../model/selector.ts";
import { tolerates } from "../../model/taint.ts";
import type { NodeState } from "../../model/timeline.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import type { Population } from "./population.ts";
import { domainNoun, domainsNoun } from "./sentence.ts";
import type { WrittenTemplate } from "./templates.ts";
import type { NodeSelectorLabels, NodeTerm, PodTerm, SpreadTerm, Term, TolerationTerm } from "./terms.ts";

/** What a term matches at one point of a run. */
export interface TermMatches {
  pods: PodState[];
  /** The nodes that it selects, or every node of the domains that hold its pods. */
  nodes: NodeState[];
  /** The count in words: `5 pods on 2 nodes`. */
  summary: string;
}

export function selectsNode(term: NodeTerm | NodeSelectorLabels | TolerationTerm, node: NodeState): boolean {
  if (term.kind === "nodeAffinity") return matchesNodeTerm(term.term, node);
  if (term.kind === "nodeSelector") return matches(equalTo(term.labels), node.labels);
  return node.taints.some((taint) => tolerates(term.toleration, taint));
}

function podMatches(
  term: PodTerm | SpreadTerm,
  template: WrittenTemplate,
  population: Population,
  nodes: readonly NodeState[],
): TermMatches {
  const rule = population.ruleOf(template, term);
  if (!rule) return { pods: [], nodes: [], summary: "not in use" };
  // A spread constraint counts neither terminating pods nor, with an empty selector, any at all.
  const counts = (pod: PodState): boolean =>
    term.kind !== "spread" || (!pod.terminating && rule.selector?.length !== 0);
  const pods = population.selected(rule).flatMap((replicas) => replicas.pods.filter(counts));
  const key = rule.topologyKey || HOSTNAME;
  const hosts = new Set(pods.map((pod) => pod.node));
  const domains = new Set(nodes.filter(({ name }) => hosts.has(name)).map(({ labels }) => labelOf(labels, key)));
  domains.delete(undefined);
  const placed = pods.filter((pod) => pod.node !== null).length;
  const where =
    placed > 0 ? ` ${key === HOSTNAME ? "on" : "in"} ${plural(domains.size, domainNoun(key), domainsNoun(key))}` : "";
  const pending = placed < pods.length ? `, ${pods.length - placed} pending` : "";
  return {
    pods,
    nodes: nodes.filter(({ labels }) => domains.has(labelOf(labels, key))),
    summary: `${plural(placed, "pod")}${where}${pending}`,
  };
}

export function matchesOf(
  term: Term,
  template: WrittenTemplate,
  population: Population,
  nodes: readonly NodeState[],
): TermMatches {
  if (term.kind !== "nodeAffinity" && term.kind !== "nodeSelector" && term.kind !== "toleration") {
    return podMatches(term, template, population, nodes);
  }
  const selected = nodes.filter((node) => selectsNode(term, node));
  const summary =
    term.kind === "toleration"
      ? plural(selected.length, "tainted node")
      : `${selected.length} of ${plural(nodes.length, "node")}`;
  return { pods: [], nodes: selected, summary };
}
