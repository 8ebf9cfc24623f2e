import { textOf } from "../cluster/objects.fixture.ts";
import type { ClusterPod } from "../cluster/state/pods-and-nodes.ts";
import { startCluster } from "../cluster/whole-engine.ts";
import type { Labels } from "../model/pod.ts";
import { finish } from "../model/task.ts";
import type { Stuck } from "../model/timeline.ts";
import { ran } from "./fixture.ts";

export function custom(apiVersion: string, kind: string, name: string, spec: object, metadata: object = {}): object {
  return { apiVersion, kind, metadata: { name, ...metadata }, spec };
}

/** As a dump has it. */
export function stored<Object extends { metadata?: object }>(object: Object): Object {
  return { ...object, metadata: { ...object.metadata, uid: "1", creationTimestamp: "2026-01-01T00:00:00Z" } };
}

export interface Ending {
  /** The node of each pod, by its bare name. */
  nodes: Record<string, string | null>;
  pods: string[];
  labelsOf(pod: string): Labels | undefined;
  templateOf(pod: string): ClusterPod["template"] | undefined;
  stuck: Stuck[];
  attempts: number;
  said: string;
}

export function endingOf(...objects: object[]): Ending {
  const { manifest, simulation, diagnostics } = ran(textOf(...objects));
  const nodes = Object.fromEntries(simulation.outcome.pods.map(({ pod, node }) => [pod.replace("default/", ""), node]));
  const cluster = startCluster(manifest.objects);
  finish(cluster.playScenario());
  const templateOf: Ending["templateOf"] = (pod) => cluster.plane.cluster.podsByKey.get(`default/${pod}`)?.template;
  return {
    nodes,
    pods: Object.keys(nodes).sort(),
    templateOf,
    labelsOf: (pod) => templateOf(pod)?.labels,
    stuck: simulation.playedSteps.flatMap(({ stuck }) => stuck),
    attempts: simulation.outcome.decisions.length,
    said: [...diagnostics.map(({ message }) => message), ...simulation.playedSteps.flatMap(({ notes }) => notes)].join(
      "\n",
    ),
  };
}
