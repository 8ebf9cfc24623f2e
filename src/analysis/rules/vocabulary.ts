import type { ClusterState } from "../../cluster/results/cluster-state.ts";
import { shortName } from "../../model/phrase.ts";
import type { Labels } from "../../model/pod.ts";
import type { WorkloadRecord } from "../../model/timeline.ts";
import { ZONE } from "../../model/well-known.ts";

/** The labels and names that a rule or a step can refer to. Labels map each key to its values. */
export interface Vocabulary {
  podLabels: Map<string, string[]>;
  nodeLabels: Map<string, string[]>;
  namespaceLabels: Map<string, string[]>;
  taints: string[];
  nodes: string[];
  zones: string[];
  workloads: string[];
  pods: string[];
  namespaces: string[];
}

/** Of each list; more would only slow the menu. */
const MOST = 1000;

function valuesByKey(labelSets: Iterable<Labels>): Map<string, string[]> {
  const values = new Map<string, Set<string>>();
  for (const labels of labelSets) {
    for (const [key, value] of Object.entries(labels)) {
      const known = values.get(key) ?? new Set();
      if (known.size < MOST) values.set(key, known.add(value));
    }
  }
  return new Map([...values].map(([key, known]) => [key, [...known]]));
}

export function vocabularyOf(
  { pods, nodes, namespaces }: ClusterState,
  workloads: readonly WorkloadRecord[],
): Vocabulary {
  const nodeLabels = valuesByKey(nodes.map(({ labels }) => labels));
  return {
    podLabels: valuesByKey(new Set(pods.map(({ template }) => template.labels))),
    nodeLabels,
    namespaceLabels: valuesByKey(namespaces.values()),
    taints: [...new Set(nodes.flatMap(({ taints }) => taints.map(({ key }) => key)))],
    nodes: nodes.slice(0, MOST).map(({ name }) => name),
    zones: nodeLabels.get(ZONE) ?? [],
    workloads: workloads
      .filter(({ kind }) => kind !== "Pod")
      .slice(0, MOST)
      .map(({ namespace, name }) => shortName(`${namespace}/${name}`)),
    pods: pods.slice(0, MOST).map(({ key }) => shortName(key)),
    namespaces: [...namespaces.keys()],
  };
}

export const EMPTY_VOCABULARY = vocabularyOf({ pods: [], nodes: [], namespaces: new Map() }, []);
