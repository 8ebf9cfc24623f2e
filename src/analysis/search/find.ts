// Finds nodes and pods by name or by label.
import type { ClusterState } from "../../cluster/results/cluster-state.ts";
import type { Simulation } from "../../cluster/results/simulation.ts";
import type { Labels, Requirement } from "../../model/pod.ts";
import { matches } from "../../model/selector.ts";

export interface SearchResult {
  nodes: string[];
  /** Indices in the timeline. */
  pods: Int32Array;
}

/** `key=value`, `key!=value` or `key=` for any value; the key may be the part after a label's slash. */
const REQUIREMENT = /^([^=!]+)(!?)==?(.*)$/;

function meetsLoosely(term: string, labels: Labels): boolean {
  const [, key = "", not, value = ""] = REQUIREMENT.exec(term) ?? [];
  const operator = value === "" ? "Exists" : "In";
  const keys = Object.keys(labels).filter((known) => known === key || known.endsWith(`/${key}`));
  const holds = keys.some((known) =>
    matches([{ key: known, operator, values: [value] } satisfies Requirement], labels),
  );
  return holds !== (not === "!");
}

/** Every term must hold: one with `=` is about a label, and any other is a part of the name. Exact names come first. */
export function find({ nodes, pods }: ClusterState, query: string): SearchResult {
  const terms = query.split(/[\s,]+/).filter(Boolean);
  const labelTerms = terms.filter((term) => REQUIREMENT.test(term));
  const parts = terms.filter((term) => !REQUIREMENT.test(term)).map((term) => term.toLowerCase());
  // Replicas share their labels, so each set is judged once.
  const judged = new Map<Labels, boolean>();
  const isMatch = (name: string, labels: Labels): boolean => {
    if (terms.length === 0 || !parts.every((part) => name.toLowerCase().includes(part))) return false;
    if (!judged.has(labels))
      judged.set(
        labels,
        labelTerms.every((term) => meetsLoosely(term, labels)),
      );
    return judged.get(labels) === true;
  };
  const isExact = (name: string): number => Number(parts.some((part) => name === part || name.endsWith(`/${part}`)));
  const foundPods = pods.filter(({ key, template }) => isMatch(key, template.labels));
  const foundNodes = nodes.filter(({ name, labels }) => isMatch(name, labels)).map(({ name }) => name);
  return {
    nodes: foundNodes.sort((a, b) => isExact(b) - isExact(a)),
    pods: Int32Array.from(
      foundPods.sort((a, b) => isExact(b.key) - isExact(a.key)),
      ({ index }) => index,
    ),
  };
}

/** What is there at `position`, and then what is there as each later step ends. */
export function findFrom(simulation: Simulation, position: number | undefined, query: string): SearchResult {
  const ends = simulation.timeline().playedSteps.flatMap(({ end }) => (end > (position ?? end) ? end : []));
  const found = [position, ...new Set(ends)].map((moment) => find(simulation.clusterState(moment), query));
  return {
    nodes: [...new Set(found.flatMap(({ nodes }) => nodes))],
    pods: Int32Array.from(new Set(found.flatMap(({ pods }) => [...pods]))),
  };
}
