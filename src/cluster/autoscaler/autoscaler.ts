// Follows cluster-autoscaler/core/static_autoscaler.go.
import type { LoopReport } from "../../model/autoscaler.ts";
import { parseDuration } from "../../model/duration.ts";
import type { NodeBreakdown } from "../../model/explanation.ts";
import { fieldOf } from "../../model/field.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { NodeScaler } from "../control-plane/node-scaler.ts";
import type { ClusterNode, Work } from "../state/pods-and-nodes.ts";
import { addNodes, batchOf, markCandidates, removeNodes } from "./actuator.ts";
import { whileDisabled } from "./eligibility.ts";
import { type AutoscalingContext, areHealthy, autoscaledPools, type Pool } from "./groups.ts";
import { type EquivalentPods, podsToHelp } from "./pending.ts";
import { NO_PLAN, Planner } from "./planner.ts";
import { Sandbox } from "./sandbox.ts";
import { planScaleUp, planTopUp } from "./scale-up.ts";
import { SCAN_INTERVAL, settingsOf } from "./settings.ts";
import { type Template, Templates, withNewNode } from "./template.ts";

/** In a larger cluster several loops' removals are made at once, one loop's for each so many nodes. */
const NODES_A_LOOP = 50;
/** Removals that fail or are undone could repeat for as long as a wait lasts. */
const MOST_SETBACKS = 50;

/** Cluster Autoscaler. It loops only when the cluster has changed or a timer has run out. */
export class Autoscaler implements NodeScaler {
  readonly reports: LoopReport[] = [];
  readonly context: AutoscalingContext;
  private readonly templates: Templates;
  private readonly planner: Planner;
  private readonly trials = new Map<LoopReport, { sets: readonly EquivalentPods[]; templates: readonly Template[] }>();
  private plan = NO_PLAN;
  /** How many events there were when it last looked. */
  private seenEvents = -1;
  /** No node is removed before this time. */
  private cooldown = 0;
  private lastRemoval = Number.NEGATIVE_INFINITY;
  private setbacks = 0;

  /** Undefined when no pool has a maximum. */
  static of(plane: ControlPlane): Autoscaler | undefined {
    const pools = autoscaledPools(plane);
    return pools.length > 0 ? new Autoscaler(plane, pools) : undefined;
  }

  private constructor(plane: ControlPlane, pools: readonly Pool[]) {
    const groups = pools.flatMap((pool) => pool.groups);
    const groupOf = new Map(groups.flatMap((group) => [...group.members].map((node) => [node, group] as const)));
    this.context = { plane, pools, groups, groupOf, settings: settingsOf(plane.scenario.autoscaler) };
    this.templates = new Templates(this.context);
    this.planner = new Planner(this.context);
  }

  /** Grows the cluster, or else works out how it could shrink. */
  *loop(): Work {
    const { context } = this;
    const { settings, plane } = context;
    const { cluster } = plane;
    if (this.seenEvents === cluster.journal.events.length && cluster.time < this.plan.recheckAt) return;
    this.seenEvents = cluster.journal.events.length;
    this.plan = NO_PLAN;
    const templates = context.groups.map((group) => this.templates.of(group));
    const report = this.openReport(templates);
    if (!areHealthy(cluster.nodes(), settings)) {
      report.halted = true;
      this.planner.unneededSince.clear();
      return;
    }

    const sandbox = new Sandbox(context);
    const { sets, ignored } = podsToHelp(context, sandbox);
    const { pending, increases: forPods } = yield* planScaleUp(sets, templates, sandbox, context);
    const increases = forPods.size === 0 && settings.enforceNodeGroupMinSize ? planTopUp(templates, context) : forPods;
    if (increases.size === 0 && settings.scaleDownEnabled) this.plan = yield* this.planner.plan(sandbox, this.cooldown);
    sandbox.rollBack();
    this.trials.set(report, { sets, templates });
    Object.assign(report, {
      pending,
      ignored,
      nodes: settings.scaleDownEnabled ? this.plan.verdicts : whileDisabled(context),
    });
    if (increases.size > 0) {
      if (this.lastRemoval === cluster.time) this.setBack();
      report.growth = yield* addNodes(increases, this.templates, context);
      this.coolDown(settings.scaleDownDelayAfterAdd);
    } else if (cluster.time > 0) this.markCandidates();
  }

  /** The soft taint is left until time passes, since steps follow each other faster than loops. */
  private markCandidates(): void {
    const { cluster } = this.context.plane;
    const upToDate = this.seenEvents === cluster.journal.events.length;
    markCandidates(this.planner.unneededSince, this.context);
    if (upToDate) this.seenEvents = cluster.journal.events.length;
  }

  sleep(): number {
    this.markCandidates();
    const loops = Math.max(1, Math.floor(this.context.plane.cluster.snapshot.nodeCount() / NODES_A_LOOP));
    return Math.max(Math.min(this.plan.recheckAt, this.nextRemoval()), this.lastRemoval + loops * SCAN_INTERVAL);
  }

  *shrink(react: () => Work): Work {
    const { settings, plane } = this.context;
    const { time } = plane.cluster;
    const overdue = time - this.nextRemoval();
    const report = this.reports.at(-1);
    if (overdue < 0 || !report) return;
    const due = this.plan.removable.filter((candidate) => candidate.due <= time);
    const batch = batchOf(due, Math.floor(overdue / SCAN_INTERVAL) + 1);
    const removing: LoopReport = { ...report, time, position: plane.cluster.journal.events.length, pending: [] };
    const { removed, undrained } = yield* removeNodes(batch, react, this.context);
    const names = (nodes: readonly ClusterNode[]): string[] => nodes.map(({ state }) => state.name);
    this.reports.push({ ...removing, removed: names(removed), undrained: names(undrained) });
    this.lastRemoval = time;
    this.coolDown(settings.scaleDownDelayAfterDelete);
    if (undrained.length === 0) return;
    for (const node of undrained) this.planner.unneededSince.delete(node);
    this.coolDown(settings.scaleDownDelayAfterFailure);
    this.setBack();
  }

  /** Every filter that a new node of the group fails for a Pending pod, on the cluster as that loop saw it. */
  explain(report: LoopReport, pod: string, group: string): NodeBreakdown {
    const trial = this.trials.get(report);
    const template = trial?.templates.find((other) => other.group.name === group);
    const found = trial?.sets.flat().find(({ key }) => key === pod);
    if (!template || !found) return { name: group, rejections: [], terms: {} };
    this.context.plane.cluster.journal.seek(report.position);
    const sandbox = new Sandbox(this.context);
    const rejections = withNewNode(template, sandbox, this.context, ({ slot }) =>
      sandbox.filtering(found).breakdownOf(slot),
    );
    sandbox.rollBack();
    return { name: group, rejections, terms: {} };
  }

  private openReport(templates: readonly Template[]): LoopReport {
    const { time, journal } = this.context.plane.cluster;
    const report: LoopReport = {
      time,
      position: journal.events.length,
      groups: templates.map(({ group: { name, pool, zone }, sample }) => ({ name, pool: pool.name, zone, sample })),
      pending: [],
      ignored: [],
      growth: [],
      nodes: [],
      removed: [],
      undrained: [],
    };
    this.reports.push(report);
    return report;
  }

  private nextRemoval(): number {
    const [soonest] = this.plan.removable;
    if (!soonest || this.setbacks >= MOST_SETBACKS) return Number.POSITIVE_INFINITY;
    return Math.max(soonest.due, this.lastRemoval + SCAN_INTERVAL);
  }

  private coolDown(delay: string): void {
    this.cooldown = Math.max(this.cooldown, this.context.plane.cluster.time + parseDuration(delay));
  }

  private setBack(): void {
    if (++this.setbacks !== MOST_SETBACKS) return;
    this.context.plane.cluster.findings.push({
      severity: "warning",
      code: "autoscaler-unsettled",
      message: `The autoscaler never settles: ${MOST_SETBACKS} times a removal failed on a budget or left pods that needed a new node. No later removal is simulated.`,
      field: fieldOf(this.context.pools[0]!.object),
    });
  }
}
