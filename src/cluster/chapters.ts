import { groupBy } from "../model/collections.ts";
import { mix } from "../model/hash.ts";
import { bareName, listOf } from "../model/phrase.ts";
import type { ScenarioSpec } from "../model/scenario.ts";
import type { Chapter, Stuck } from "../model/timeline.ts";
import type { Runner } from "./runner.ts";
import { isPending, type Work } from "./state.ts";
import { prepareStep } from "./steps/steps.ts";

/** The seed picks, pod by pod, which workload sends the next. */
function* interleave(arrivals: Work[], seed: number): Work {
  for (let turn = 0; arrivals.length > 0; turn++) {
    const at = (mix(seed, turn) >>> 0) % arrivals.length;
    if (!arrivals[at]!.next().done) yield;
    else arrivals.copyWithin(at, -1).pop();
  }
}

/** Workloads whose evicted pods have replacements that found no node. */
function strandedReplacements({ plane: { cluster }, controllers }: Runner, { start }: Chapter): Stuck[] {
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

function close(chapter: Chapter, runner: Runner): void {
  const { controllers, plane } = runner;
  chapter.end = plane.cluster.journal.events.length;
  chapter.desired = Int32Array.from(controllers, (controller) => controller.desired());
  const stuck = controllers.flatMap((controller) => controller.stuck?.() ?? []);
  const subjects = new Set(stuck.map(({ subject }) => subject));
  const stranded = strandedReplacements(runner, chapter).filter(({ subject }) => !subjects.has(subject));
  chapter.stuck = chapter.stuck.concat(stuck, stranded);
}

/** The first placement and then each step. A chapter is added to `chapters` as it begins. */
export function* playChapters(
  runner: Runner,
  arrivals: Work[],
  order: ScenarioSpec["arrival"],
  chapters: Chapter[],
): Work {
  const { cluster, scenario } = runner.plane;
  const { steps = [] } = scenario;
  const open = (title: string, field?: Chapter["field"]): Chapter => {
    const start = cluster.journal.events.length;
    const chapter: Chapter = { title, field, start, end: start, stuck: [], notes: [], desired: new Int32Array() };
    chapters.push(chapter);
    return chapter;
  };

  const first = open("First placement");
  if (order === "interleaved") yield* interleave(arrivals, cluster.seed);
  else for (const arrival of arrivals) yield* arrival;
  yield* runner.settle();
  close(first, runner);

  for (const [index, written] of steps.entries()) {
    const { title, field, run } = prepareStep(written, index);
    const chapter = open(title, field);
    cluster.step = index + 1;
    cluster.journal.record({ kind: "chapter", time: cluster.time, chapter: index + 1 });
    yield* run({ runner, chapter, field, waitFollows: "wait" in (steps[index + 1] ?? {}) });
    yield* runner.settle();
    close(chapter, runner);
  }
}
