import { groupBy } from "../../model/collections.ts";
import { mix } from "../../model/hash.ts";
import { bareName, listOf } from "../../model/phrase.ts";
import type { ScenarioSpec } from "../../model/scenario.ts";
import type { PlayedStep, Stuck } from "../../model/timeline.ts";
import { isPending, type Work } from "../state/pods-and-nodes.ts";
import type { Reconciler } from "./reconciler.ts";
import { prepareStep } from "./steps.ts";

/** The seed picks, pod by pod, which workload sends the next. */
function* interleave(arrivals: Work[], seed: number): Work {
  for (let turn = 0; arrivals.length > 0; turn++) {
    const at = (mix(seed, turn) >>> 0) % arrivals.length;
    if (!arrivals[at]!.next().done) yield;
    else arrivals.copyWithin(at, -1).pop();
  }
}

/** Workloads whose evicted pods have replacements that found no node. */
function strandedReplacements({ plane: { cluster }, controllers }: Reconciler, { start }: PlayedStep): Stuck[] {
  const { events, pods } = cluster.journal;
  const evicted = events
    .slice(start)
    .flatMap((event) =>
      "cause" in event && event.cause !== "replaced" && event.cause !== "scaled-down" ? pods[event.pod]! : [],
    );
  return [...groupBy(evicted, ({ owner }) => owner)].flatMap(([owner, gone]): Stuck[] => {
    const newest = gone.reduce((highest, { index }) => Math.max(highest, index), 0);
    const waiting = [...owner.pods].filter((pod) => pod.index > newest && isPending(pod)).slice(-gone.length);
    if (waiting.length === 0) return [];
    const reason = `${listOf(waiting.map(({ key }) => bareName(key)))} ${waiting.length === 1 ? "has" : "have"} no node`;
    return [
      {
        kind: "replacement",
        subject: controllers[owner.index]!.key,
        reason,
        field: owner.record.source,
        pods: waiting.map(({ key }) => key),
      },
    ];
  });
}

function close(playedStep: PlayedStep, reconciler: Reconciler): void {
  const { controllers, plane } = reconciler;
  playedStep.end = plane.cluster.journal.events.length;
  playedStep.desired = Int32Array.from(controllers, (controller) => controller.desired());
  const stuck = controllers.flatMap((controller) => controller.stuck?.() ?? []);
  const subjects = new Set(stuck.map(({ subject }) => subject));
  const stranded = strandedReplacements(reconciler, playedStep).filter(({ subject }) => !subjects.has(subject));
  playedStep.stuck = playedStep.stuck.concat(stuck, stranded);
}

/** The first placement and then each step. A step is added to `steps` as it begins. */
export function* playSteps(
  reconciler: Reconciler,
  arrivals: Work[],
  order: ScenarioSpec["arrival"],
  playedSteps: PlayedStep[],
): Work {
  const { cluster, scenario } = reconciler.plane;
  const { steps = [] } = scenario;
  const open = (title: string, field?: PlayedStep["field"]): PlayedStep => {
    const start = cluster.journal.events.length;
    const playedStep: PlayedStep = { title, field, start, end: start, stuck: [], notes: [], desired: new Int32Array() };
    playedSteps.push(playedStep);
    return playedStep;
  };

  const first = open("First placement");
  if (order === "interleaved") yield* interleave(arrivals, cluster.seed);
  else for (const arrival of arrivals) yield* arrival;
  yield* reconciler.settle();
  close(first, reconciler);

  for (const [index, written] of steps.entries()) {
    const { title, field, run } = prepareStep(written, index);
    const playedStep = open(title, field);
    cluster.step = index + 1;
    cluster.journal.record({ kind: "step", time: cluster.time, playedStep: index + 1 });
    yield* run({ reconciler, playedStep, field, waitFollows: "wait" in (steps[index + 1] ?? {}) });
    yield* reconciler.settle();
    close(playedStep, reconciler);
  }
}
