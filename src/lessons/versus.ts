import { load, type ScenarioSource } from "../analysis/run/load.ts";
import type { Simulation } from "../cluster/results/simulation.ts";
import { applyEdits, patch } from "../manifest/patch.ts";
import { countOf, groupBy } from "../model/collections.ts";
import { findByName } from "../model/find-by-name.ts";
import type { Versions } from "../model/lesson.ts";
import { listOf, plural } from "../model/phrase.ts";
import { DEFAULT_VERSION } from "../model/releases.ts";
import type { ScenarioSpec } from "../model/scenario.ts";
import type { Task } from "../model/task.ts";
import { versionChanges } from "./solution.ts";

/** The same scenario on two versions. */
export interface Versus {
  rows: { version: string; outcome: string }[];
  /** The text for the other version. */
  text: string;
}

const MOST_NODES_NAMED = 4;

/** Where the pod and its fellow replicas end up: "7 on node-3 and 1 Pending". */
function whereabouts(pod: string | undefined, simulation: Simulation): string {
  const { pods } = simulation.clusterState();
  const subject = findByName(pods, pod ?? "", ({ key }) => key)[0];
  const byNode = groupBy(
    pods.filter(({ workload }) => !subject || workload === subject.workload),
    ({ node }) => node,
  );
  const fullestFirst = [...byNode].sort(([, a], [, b]) => b.length - a.length);
  return listOf(
    fullestFirst.map(([node, { length }]) => `${length} ${node ? `on ${node}` : "Pending"}`),
    MOST_NODES_NAMED,
  );
}

function rowOf(
  { scheduler, autoscaler }: Versions,
  pod: string | undefined,
  simulation: Simulation,
): Versus["rows"][number] {
  const { pods, nodes } = simulation.outcome;
  const version = [scheduler && `Kubernetes ${scheduler}`, autoscaler && `Autoscaler ${autoscaler}`]
    .filter(Boolean)
    .join(", ");
  const size = `${plural(nodes.length, "node")} at the end, ${countOf(pods, ({ node }) => !node)} Pending`;
  return { version, outcome: autoscaler ? size : whereabouts(pod, simulation) };
}

/** Undefined when the scenario is on those versions already, or cannot run on them. */
export function* versusOf(
  other: Versions,
  { text, dump }: ScenarioSource,
  spec: ScenarioSpec,
  simulation: Simulation,
): Task<Versus | undefined> {
  const own: Versions = {
    scheduler: other.scheduler && (spec.scheduler ?? DEFAULT_VERSION),
    autoscaler: other.autoscaler && (spec.autoscaler?.version ?? "1.34"),
  };
  if (own.scheduler === other.scheduler && own.autoscaler === other.autoscaler) return undefined;
  const patched = patch(text, versionChanges(other), { dump });
  if ("refusal" in patched) return undefined;
  const otherText = applyEdits(text, patched.edits);
  const { simulation: otherRun } = yield* load({ text: otherText, dump });
  const pod = spec.lesson?.predict?.pod;
  return otherRun && { rows: [rowOf(own, pod, simulation), rowOf(other, pod, otherRun)], text: otherText };
}
