import type { Simulation } from "../../cluster/results/simulation.ts";
import type { LoopReport } from "../../model/autoscaler.ts";
import { groupBy } from "../../model/collections.ts";
import { formatDuration, parseDuration } from "../../model/duration.ts";
import { type FieldRef, fieldOf } from "../../model/field.ts";
import type { KubeObject } from "../../model/objects.ts";
import { bareName, listOf } from "../../model/phrase.ts";
import type { Duration } from "../../model/scenario.ts";
import type { AutoscalerVersion } from "../../model/versions.ts";
import { startStates } from "../edits/origin.ts";
import { type Offer, offersOf } from "./offers.ts";
import { type UsageOverTime, usageOf } from "./usage.ts";

export interface PoolOverview {
  name: string;
  min: number;
  max: number;
  /** The member named as the template's sample, and where that is written. */
  sample: string | undefined;
  sampleField: FieldRef;
  /** The first few that it starts with. */
  members: string[];
}

/** A loop that added or removed nodes. */
export interface Action {
  position: number;
  time: number;
  text: string;
}

export interface Scaling {
  version: AutoscalerVersion;
  pools: PoolOverview[];
  /** Each loop's place on the timeline. */
  positions: number[];
  actions: Action[];
  usage: UsageOverTime;
  /** Long enough for the timers that are running at the end. */
  wait: Duration;
  /** Whether any pod ever asked for a node. */
  triedToGrow: boolean;
}

export interface Overview {
  /** Absent when no pool is autoscaled. */
  scaling?: Scaling;
  offers: Offer[];
  karpenter: boolean;
}

const MEMBERS_OFFERED = 50;
const WAIT_STEP = 300;
const SHORTEST_WAIT = 900;

function actionOf({ position, time, growth, pending, removed, undrained }: LoopReport): Action[] {
  const shrinking = [
    removed.length > 0 && `Removed ${listOf(removed)}.`,
    undrained.length > 0 && `Could not remove ${listOf(undrained)}: a budget refused an eviction.`,
  ].filter(Boolean);
  if (shrinking.length > 0) return [{ position, time, text: shrinking.join(" ") }];
  if (growth.length === 0) return [];
  const grown = new Set(growth.map(({ group }) => group));
  const pods = pending
    .filter(({ prospects }) => prospects.some(({ group, fits }) => fits && grown.has(group)))
    .flatMap((set) => set.pods.map(bareName));
  const cause = pods.length > 0 ? `for ${listOf(pods, 3)}` : "to reach the pool's min";
  return [{ position, time, text: `Added ${listOf(growth.flatMap(({ nodes }) => nodes))} ${cause}.` }];
}

function scalingOf(simulation: Simulation): Scaling | undefined {
  if (!simulation.autoscaler) return undefined;
  const { reports, context } = simulation.autoscaler;
  const timeline = simulation.timeline();
  const members = groupBy(startStates(timeline), ({ pool }) => pool);
  // A node that a timer keeps must then be unneeded for a while too.
  const patience = parseDuration(context.settings.scaleDownUnneededTime);
  const lastTimer = (reports.at(-1)?.nodes ?? []).reduce(
    (latest, { until, unneeded }) =>
      until === undefined ? latest : Math.max(latest, until + (unneeded ? 0 : patience)),
    0,
  );
  return {
    version: context.settings.version,
    pools: context.pools.map(({ name, min, max, object }) => ({
      name,
      min,
      max,
      sample: object.spec?.sample,
      sampleField: fieldOf(object, "spec", "sample"),
      members: (members.get(name) ?? []).slice(0, MEMBERS_OFFERED).map((node) => node.name),
    })),
    positions: reports.map(({ position }) => position),
    actions: reports.flatMap(actionOf),
    usage: usageOf(timeline),
    wait: formatDuration(
      Math.max(SHORTEST_WAIT, (Math.ceil((lastTimer - timeline.duration) / WAIT_STEP) + 1) * WAIT_STEP),
    ),
    triedToGrow: reports.some(({ pending }) => pending.length > 0),
  };
}

export function overviewOf(objects: readonly KubeObject[], simulation: Simulation): Overview {
  const nodes = startStates(simulation.timeline());
  return {
    scaling: scalingOf(simulation),
    offers: offersOf(objects, nodes),
    karpenter: simulation.karpenter !== undefined,
  };
}
