// A run that can be continued and branched. Every analysis that tries things does so through this.
import { type KubeObject, keyOf, ofKind } from "../model/objects.ts";
import type { Step } from "../model/scenario.ts";
import { finish, type Task } from "../model/task.ts";
import type { PlayedStep } from "../model/timeline.ts";
import { type ControlPlane, startControlPlane } from "./control-plane/control-plane.ts";
import type { ControlPlaneOptions, SimulationOptions } from "./control-plane/options.ts";
import { noteIdle } from "./controllers/idle.ts";
import { type Start, startControllers, type WorkloadEdits, withEdits } from "./controllers/start.ts";
import { type Impact, impactOn, impactsOf, type StepResult } from "./results/impact.ts";
import type { Simulation, StartedScaler, StartScaler } from "./results/simulation.ts";
import { simulationOf } from "./results/simulation-of.ts";
import type { Work } from "./state/pods-and-nodes.ts";
import { Refusal } from "./state/refusal.ts";
import { checkEventsAhead } from "./steps/foresee.ts";
import { playArrivals, playStep } from "./steps/play-steps.ts";
import { Reconciler } from "./steps/reconciler.ts";

const CHANGES_A_REPORT = 16;
/** How long a step takes is not known, so its progress slows as it goes and never looks full. */
const SOME_EVENTS = 20_000;

function* asPart<Result>(index: number, parts: number, task: Task<Result>): Task<Result> {
  for (;;) {
    const next = task.next();
    if (next.done) return next.value;
    yield { done: index + next.value.done / next.value.total, total: parts };
  }
}

function* unreported<Result>(work: Work<Result>): Task<Result> {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
    yield { done: 0, total: 1 };
  }
}

/** Its methods throw a `Refusal` for what only running can show to be wrong. A branch catches it. */
export class LiveCluster {
  readonly plane: ControlPlane;
  private start: Start;
  private readonly scalers: readonly StartedScaler[];
  private readonly reconciler: Reconciler;
  private readonly playedSteps: PlayedStep[];

  /** The cluster as found: its nodes and the pods on them. Nothing has been left to chance yet. */
  constructor(objects: readonly KubeObject[], starters: readonly StartScaler[], options?: ControlPlaneOptions) {
    const plane = startControlPlane(objects, options);
    const { undo } = plane.cluster;
    this.plane = plane;
    this.start = undo.skip(startControllers(plane));
    this.scalers = starters.flatMap((start) => start(plane) ?? []);
    const scalers = this.scalers.map(({ scaler }) => scaler);
    this.reconciler = new Reconciler(plane, undo.growing(this.start.controllers), scalers);
    this.playedSteps = undo.growing();
  }

  /** Before the first placement, makes this the cluster of `objects`, which differ from its own by the edits. */
  edit(objects: readonly KubeObject[], edits: WorkloadEdits): void {
    const { plane } = this;
    const { undo } = plane.cluster;
    plane.objects = undo.skip(objects);
    plane.statefulSets = undo.skip(new Set([...plane.statefulSets, ...ofKind(edits.added, "StatefulSet").map(keyOf)]));
    this.start = undo.skip(withEdits(this.start, edits, plane));
  }

  /** The first placement: workloads and unbound pods arrive, and the cluster settles. It comes before any step. */
  *arrive({ seed, ties, pinned = true, arrival }: SimulationOptions = {}): Task<StepResult> {
    const { cluster, queue, scenario } = this.plane;
    const byPod = new Map(Object.entries((pinned && scenario.ties) || {}));
    cluster.chosenSeed = seed ?? scenario.seed ?? 1;
    queue.begin(cluster.chosenSeed, (decision, pod) => ties?.[decision] ?? byPod.get(pod));
    const { arrivals, wanted, placed, notes } = this.start;
    for (const note of notes.values()) if (note) cluster.findings.push(note);
    return yield* this.work(playArrivals(this.reconciler, arrivals, arrival ?? scenario.arrival), wanted - placed);
  }

  /** Plays one step until the cluster settles. A `fail` lets its own time pass unless the `next` step is a wait. */
  play(step: Step, next?: Step): Task<StepResult> {
    const context = { waitFollows: next !== undefined && "wait" in next, lookAhead: this.lookAhead.bind(this) };
    return this.work(playStep(this.reconciler, step, this.playedSteps, context), 0);
  }

  /** The first placement and then the scenario's own steps, or the first `count` of them. */
  *playScenario(options?: SimulationOptions, count?: number): Task<void> {
    const steps = this.plane.scenario.steps?.slice(0, count) ?? [];
    if (steps.length > 0) checkEventsAhead(steps, this.start.controllers, this.start.wanted - this.start.placed);
    yield* asPart(0, steps.length + 1, this.arrive(options));
    for (const [index, step] of steps.entries())
      try {
        yield* asPart(index + 1, steps.length + 1, this.play(step, steps[index + 1]));
      } catch (error) {
        if (error instanceof Refusal) error.finding.field ??= { object: "Scenario", path: ["spec", "steps", index] };
        throw error;
      }
  }

  /** Does the work and then undoes it, at the cost of what it changed. Branches nest. */
  *branch<Result>(work: () => Task<Result>): Task<Result | Refusal> {
    const goBack = this.openBranch();
    try {
      return yield* work();
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    } finally {
      goBack();
    }
  }

  /** For a branch that outlives the call. Gives the function that ends it. */
  openBranch(): () => void {
    const { journal, undo } = this.plane.cluster;
    const position = journal.events.length;
    journal.seek(position);
    undo.begin(this);
    return () => {
      journal.seek(position);
      undo.rollBack();
    };
  }

  /** For a workload that the last step has not touched. */
  untouched(workload: number): Impact {
    return impactOn(this.plane.cluster.owners[workload]!, this.plane, this.playedSteps.at(-2));
  }

  /** The index of the workload that the latest pod of that `namespace/name` belongs to. */
  workloadOf(pod: string): number | undefined {
    return this.plane.cluster.podsByKey.get(pod)?.owner.index;
  }

  /** The whole run so far. It costs as much as the cluster is large, and holds until the next step or branch's end. */
  simulation({ withFindings = true } = {}): Simulation {
    return simulationOf(this.plane, [...this.playedSteps], this.scalers, withFindings);
  }

  /** Makes each later first placement cheaper. From then on, the cluster may be played only in branches. */
  prepareForManyRuns(): void {
    noteIdle(this.plane.cluster, this.start.controllers, (work) =>
      this.lookAhead(function* () {
        yield;
        return work();
      }),
    );
  }

  private lookAhead<Result>(work: () => Work<Result>): Result | undefined {
    const result = finish(this.branch(() => unreported(work())));
    return result instanceof Refusal ? undefined : result;
  }

  private *work(work: Work<PlayedStep>, expected: number): Task<StepResult> {
    const { journal } = this.plane.cluster;
    const start = journal.events.length;
    journal.seek(start);
    for (let changes = 1; ; changes++) {
      const next = work.next();
      if (next.done) {
        const impacts = impactsOf(this.plane, this.playedSteps.at(-1));
        this.playedSteps.push(next.value);
        return { playedStep: next.value, impacts };
      }
      const done = journal.events.length - start;
      if (changes % CHANGES_A_REPORT === 0)
        yield { done, total: expected > 0 ? Math.max(expected, done + 1) : done + SOME_EVENTS };
    }
  }
}
