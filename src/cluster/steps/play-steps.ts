import { groupBy } from "../../model/collections.ts";
import { mix } from "../../model/hash.ts";
import { bareName, listOf } from "../../model/phrase.ts";
import type { ScenarioSpec, Step } from "../../model/scenario.ts";
import type { PlayedStep, Stuck } from "../../model/timeline.ts";
import { describeUnavailable } from "../controllers/stuck.ts";
import { isPending, type Work } from "../state/pods-and-nodes.ts";
import type { StepContext } from "./context.ts";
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

/** Workloads whose evicted pods have replacements that found no node, or cannot have their volumes. */
function strandedReplacements({ plane: { cluster }, controllers }: Reconciler, { start }: PlayedStep): Stuck[] {
  const { events, pods } = cluster.journal;
  const evicted = events
    .slice(start)
    .flatMap((event) =>
      "cause" in event && event.cause !== "replaced" && event.cause !== "scaled-down" ? pods[event.pod]! : [],
    );
  return [...groupBy(evicted, ({ owner }) => owner)].flatMap(([owner, gone]): Stuck[] => {
    const newest = gone.reduce((highest, { index }) => Math.max(highest, index), 0);
    const waiting = [...owner.pods]
      .filter((pod) => pod.index > newest && (isPending(pod) || pod.wait))
      .slice(-gone.length);
    if (waiting.length === 0) return [];
    const held = waiting.find(({ wait }) => wait);
    const reason = held
      ? describeUnavailable(held)
      : `${listOf(waiting.map(({ key }) => bareName(key)))} ${waiting.length === 1 ? "has" : "have"} no node`;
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

function open({ plane }: Reconciler, title: string, field?: PlayedStep["field"]): PlayedStep {
  const start = plane.cluster.journal.events.length;
  return { title, field, start, end: start, stuck: [], notes: [], desired: new Int32Array() };
}

function close(playedStep: PlayedStep, reconciler: Reconciler, previous?: PlayedStep): PlayedStep {
  const { controllers, plane, active } = reconciler;
  const asked = [...active].map(({ index }) => controllers[index]!).sort((a, b) => a.index - b.index);
  playedStep.end = plane.cluster.journal.events.length;
  playedStep.desired = new Int32Array(controllers.length);
  if (previous) playedStep.desired.set(previous.desired);
  active.clear();
  const stuck = asked.flatMap((controller) => {
    playedStep.desired[controller.index] = controller.desired();
    const found = controller.refused() ?? controller.stuck?.();
    if (found) active.add(controller);
    if (found?.refusal) plane.cluster.validation.noteRefused(found);
    return found ?? [];
  });
  const subjects = new Set(stuck.map(({ subject }) => subject));
  const stranded = strandedReplacements(reconciler, playedStep).filter(({ subject }) => !subjects.has(subject));
  playedStep.stuck = playedStep.stuck.concat(stuck, stranded);
  return playedStep;
}

export function* playArrivals(
  reconciler: Reconciler,
  arrivals: readonly (() => Work)[],
  order: ScenarioSpec["arrival"],
): Work<PlayedStep> {
  const playedStep = open(reconciler, "First placement");
  if (order === "interleaved")
    yield* interleave(
      arrivals.map((arrive) => arrive()),
      reconciler.plane.cluster.seed,
    );
  else for (const arrive of arrivals) yield* arrive();
  yield* reconciler.settle();
  return close(playedStep, reconciler);
}

export function* playStep(
  reconciler: Reconciler,
  step: Step,
  earlier: readonly PlayedStep[],
  context: Pick<StepContext, "waitFollows" | "lookAhead">,
): Work<PlayedStep> {
  const { cluster } = reconciler.plane;
  const { title, field, run } = prepareStep(step, earlier.length - 1);
  const playedStep = open(reconciler, title, field);
  cluster.step = earlier.length;
  cluster.journal.record({ kind: "step", time: cluster.time, playedStep: cluster.step });
  yield* run({ reconciler, playedStep, field, ...context });
  yield* reconciler.settle();
  return close(playedStep, reconciler, earlier.at(-1));
}
