// Follows cluster-autoscaler/core/scaleup/orchestrator/orchestrator.go.
import type { PendingSet, Prospect } from "../../model/autoscaler.ts";
import { countOf, groupBy, sumOf } from "../../model/collections.ts";
import { mix } from "../../model/hash.ts";
import { wordsFor } from "../../model/rejection.ts";
import { REASONS_1_34, REASONS_NAMING_TAINTS } from "../../scheduler/reasons.ts";
import type { Work } from "../state/pods-and-nodes.ts";
import { areSimilar, deal } from "./balance.ts";
import { estimate, type Option } from "./estimator.ts";
import { bestOption } from "./expander.ts";
import {
  type AutoscalingContext,
  areHealthy,
  countsAsReady,
  headroomOf,
  isZoneDown,
  type NodeGroup,
  type Pool,
  sizeOf,
  totalCapacity,
} from "./groups.ts";
import type { EquivalentPods } from "./pending.ts";
import type { Sandbox } from "./sandbox.ts";
import type { Settings } from "./settings.ts";
import { type Template, withNewNode } from "./template.ts";

const MAX_NODES_PER_SCALE_UP = 1000;

export const SKIPPED = {
  clusterFull: "max total nodes in cluster reached",
  groupFull: "max node group size reached",
  backoff: "in backoff after failed scale-up",
  unhealthy: "not ready for scale-up",
} as const;

/** A group, and what a new node of it would do for each set of pods. */
interface Candidate {
  template: Template;
  skipped: string | undefined;
  prospects: Prospect[];
}

/** A node that is down or cordoned does not count, so the cluster can outgrow the limit. */
function clusterHeadroom({ plane, settings }: AutoscalingContext): number {
  if (!settings.maxNodesTotal) return Number.POSITIVE_INFINITY;
  return (
    settings.maxNodesTotal - countOf(plane.cluster.nodes(), (node) => countsAsReady(node) && !node.state.unschedulable)
  );
}

/** For each limited resource, how many more such nodes the cluster may have. */
function resourceHeadrooms(
  { node }: Template,
  { plane, settings }: AutoscalingContext,
): { resource: string; nodes: number }[] {
  const nodes = plane.cluster.nodes();
  return settings.limits.map(({ resource, max }) => ({
    resource,
    nodes: Math.floor((max - totalCapacity(nodes, resource)) / (node.capacity.get(resource) || 1)),
  }));
}

function cappedCount(count: number, template: Template, context: AutoscalingContext): number {
  return Math.min(count, ...resourceHeadrooms(template, context).map(({ nodes }) => nodes));
}

function whySkipped(template: Template, context: AutoscalingContext): string | undefined {
  const { pool, members, zone } = template.group;
  if (!areHealthy([...members], context.settings)) return SKIPPED.unhealthy;
  if (isZoneDown(context.plane, zone)) return SKIPPED.backoff;
  if (headroomOf(pool) === 0) return SKIPPED.groupFull;
  const exhausted = resourceHeadrooms(template, context).filter(({ nodes }) => nodes <= 0);
  if (exhausted.length === 0) return undefined;
  return `max cluster ${exhausted.map(({ resource }) => resource).join(", ")} limit reached`;
}

/** The NotTriggerScaleUp text. It counts groups, not nodes. */
function refusalOf(prospects: readonly Prospect[], { refusals }: Settings): string | undefined {
  if (prospects.some(({ fits, skipped }) => fits && !skipped)) return undefined;
  if (prospects[0]?.skipped === SKIPPED.clusterFull)
    return refusals === "current" ? `pod didn't trigger scale-up: ${SKIPPED.clusterFull}` : undefined;
  if (refusals === "bare") return "pod didn't trigger scale-up (it wouldn't fit if a new node is added)";
  const reasons = prospects.flatMap(({ skipped, reasons }) => skipped ?? reasons);
  const counted = [...groupBy(reasons, (reason) => reason)].map(([reason, { length }]) => `${length} ${reason}`);
  return `pod didn't trigger scale-up: ${counted.sort().join(", ")}`;
}

/** The candidate's own group first, then those that may share its new nodes. */
function sharersOf(candidate: Candidate, open: readonly Candidate[], { settings }: AutoscalingContext): NodeGroup[] {
  const similar = open.filter(
    (other) =>
      settings.balanceSimilarNodeGroups &&
      other !== candidate &&
      areSimilar(candidate.template, other.template, settings) &&
      candidate.prospects.every(({ fits }, at) => !fits || other.prospects[at]?.fits),
  );
  return [candidate, ...similar].map(({ template }) => template.group);
}

export interface ScaleUp {
  pending: PendingSet[];
  /** How many nodes each group is to gain. */
  increases: Map<NodeGroup, number>;
}

export function* planScaleUp(
  sets: readonly EquivalentPods[],
  templates: readonly Template[],
  sandbox: Sandbox,
  context: AutoscalingContext,
): Work<ScaleUp> {
  const { settings, plane } = context;
  if (sets.length === 0) return { pending: [], increases: new Map() };
  // The autoscaler has its own copy of the filters, which words things as its own release does.
  const words = settings.refusals === "naming taints" ? REASONS_NAMING_TAINTS : REASONS_1_34;
  const clusterRoom = clusterHeadroom(context);
  const candidates = templates.map((template): Candidate => {
    const skipped = clusterRoom <= 0 ? SKIPPED.clusterFull : whySkipped(template, context);
    const prospects = withNewNode(template, sandbox, context, (node) =>
      sets.map(([pod]): Prospect => {
        const causes = [...(sandbox.filtering(pod).statusOf(node.slot)?.causes ?? [])];
        const reasons = causes.map((cause) => wordsFor(words, cause));
        return { group: template.group.name, fits: causes.length === 0, causes, reasons, skipped };
      }),
    );
    return { template, skipped, prospects };
  });

  const open = candidates.filter(({ skipped }) => !skipped);
  const options = new Map<Option, NodeGroup[]>();
  for (const candidate of open) {
    const sharers = sharersOf(candidate, open, context);
    const headroom = sumOf(new Set(sharers.map(({ pool }) => pool)), headroomOf);
    const limit = Math.min(headroom, clusterRoom, MAX_NODES_PER_SCALE_UP);
    const fitting = sets.filter((_, at) => candidate.prospects[at]?.fits);
    const option = estimate(candidate.template, fitting, limit, sandbox, context);
    if (option.nodeCount > 0) options.set(option, sharers);
    yield;
  }

  const winner = bestOption([...options.keys()], settings, mix(plane.cluster.seed, plane.cluster.firstStates.length));
  const pending = sets.map((pods, at): PendingSet => {
    const prospects = candidates.map((candidate) => candidate.prospects[at]!);
    return {
      pods: pods.map(({ key }) => key),
      prospects,
      message: winner ? undefined : refusalOf(prospects, settings),
    };
  });
  if (!winner) return { pending, increases: new Map() };
  return {
    pending,
    increases: deal(cappedCount(winner.nodeCount, winner.template, context), options.get(winner) ?? []),
  };
}

/** For `enforceNodeGroupMinSize`: the increases that top up the first pool that is below its minimum. */
export function planTopUp(templates: readonly Template[], context: AutoscalingContext): Map<NodeGroup, number> {
  // Here upstream holds each group to maxNodesTotal, not the cluster.
  const shortfall = (pool: Pool): number =>
    Math.min(pool.min, context.settings.maxNodesTotal || pool.min) - sizeOf(pool);
  const short = templates.filter((template) => shortfall(template.group.pool) > 0 && !whySkipped(template, context));
  const [first] = short;
  if (!first) return new Map();
  const { pool } = first.group;
  const groups = short.map(({ group }) => group).filter((group) => group.pool === pool);
  return deal(cappedCount(shortfall(pool), first, context), groups);
}
