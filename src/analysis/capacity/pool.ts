// The fewest nodes of a pool that place everything, and that also survive a drain or the loss of a zone.
import { Refusal } from "../../cluster/state/refusal.ts";
import { countOf, sumOf } from "../../model/collections.ts";
import { LIMITS } from "../../model/limits.ts";
import { poolNameOf } from "../../model/machine.ts";
import { type KubeObject, ofKind } from "../../model/objects.ts";
import type { Task } from "../../model/task.ts";
import { zoneOf } from "../../scheduler/node.ts";
import type { Finding } from "../findings/finding.ts";
import { type AtSize, disrupted, type PoolGoal, type PoolShortfall, sizesOf, unplaced } from "./pool-trials.ts";
import { type StrandedResource, strandedOf } from "./stranded.ts";

export interface PoolSize {
  goal: PoolGoal;
  /** The fewest nodes that meet the goal for all but `beyond`. */
  nodes: number;
  /** What goes wrong with one fewer. Absent when it is the size of an easier goal, or 0. */
  limit?: string;
  /** What more nodes of this pool do not mend. */
  beyond: Finding[];
}

export interface PoolCapacity {
  pool: string;
  /** How many it has at first. */
  nodes: number;
  /** The fewest that place every pod that any number would place. */
  fewest: number;
  /** The fewest that also place them all after any one node's drain. Null if no number does. */
  fewestSafe: number | null;
  /** The same after any one zone's loss. Null too where nodes have no zone. */
  fewestZoneSafe: number | null;
  sizes: PoolSize[];
  /** With the pool as it is. */
  stranded: StrandedResource[];
}

/** Pods are placed one by one, so a size may fail where a smaller one works. Up to here, every size is tried. */
const TRIED_ONE_BY_ONE = 24;

/** The least size from `least` up that has no objection. `most` is known to have none. */
function* fewestOf(
  least: number,
  most: number,
  objectionAt: (count: number) => Task<string | undefined>,
): Task<Pick<PoolSize, "nodes" | "limit">> {
  let [low, high] = [least - 1, most];
  let limit: string | undefined;
  // A failing size is found out at its first trial and a passing one takes them all, so this creeps up from below.
  for (let stride = 1; high - low > 1; ) {
    const count = Math.min(low + stride, (low + high) >> 1);
    const objection = yield* objectionAt(count);
    if (objection === undefined) high = count;
    else [low, limit] = [count, objection];
    if (most > TRIED_ONE_BY_ONE) stride *= least === 0 ? most : 2;
    stride = Math.min(stride, most);
  }
  return { nodes: high, ...(limit && { limit }) };
}

function* shortfallsAt(
  atSize: AtSize,
  count: number,
  goal: PoolGoal,
  enough?: (found: PoolShortfall) => boolean,
): Task<PoolShortfall[]> {
  const found = yield* atSize(count, function* (cluster, lost) {
    const now = [...unplaced(cluster), ...lost];
    return enough && now.some(enough) ? now : [...now, ...(yield* disrupted(goal, cluster, enough))];
  });
  return found instanceof Refusal ? [{ subject: "", count: 1, message: found.finding.message }] : found;
}

/** Doubles the pool for as long as that places more pods. */
function* ampleSize(atSize: AtSize, from: number, zones: number): Task<{ count: number; left: PoolShortfall[] }> {
  const total = (shortfalls: readonly PoolShortfall[]): number => sumOf(shortfalls, ({ count }) => count);
  let ample = { count: from, left: yield* shortfallsAt(atSize, from, "place") };
  for (let count = 2 * from + zones; ample.left.length > 0 && count <= LIMITS.nodes; count = 2 * count + zones) {
    const left = yield* shortfallsAt(atSize, count, "place");
    if (total(left) >= total(ample.left)) break;
    ample = { count, left };
  }
  return ample;
}

export function* poolCapacity(objects: readonly KubeObject[], pool: string, seed: number): Task<PoolCapacity> {
  const { start, atSize } = yield* sizesOf(objects, pool, seed);
  const states = start.plane.cluster.nodes().map(({ state }) => state);
  const nodes = countOf(states, (state) => poolNameOf(state) === pool);
  const planned = ofKind(objects, "NodePool").find(({ metadata }) => metadata.name === pool)?.spec?.zones ?? [];
  const zones = new Set([...planned, ...states.flatMap(({ labels }) => zoneOf(labels) ?? [])]).size;
  const ample = yield* ampleSize(atSize, nodes, Math.max(1, zones));
  const hopeless = new Map(ample.left.map(({ subject, count }) => [subject, count]));

  function* sizeFor(goal: PoolGoal, least: number, most: number, beyond: readonly PoolShortfall[]): Task<PoolSize> {
    const excused = new Set(goal === "place" ? [] : beyond.map(({ subject }) => subject));
    const counts = ({ subject, count }: PoolShortfall): boolean =>
      !excused.has(subject) && count > (hopeless.get(subject) ?? 0);
    const size = yield* fewestOf(least, most, function* (count) {
      return (yield* shortfallsAt(atSize, count, goal, counts)).find(counts)?.message;
    });
    const distinct = new Map(beyond.map(({ subject, message }) => [subject, { subject, message }]));
    return { goal, ...size, beyond: [...distinct.values()] };
  }

  const place = yield* sizeFor("place", 0, ample.count, ample.left);
  const sizes = [place];
  // With two zones, each must be able to hold everything.
  const most = Math.min(LIMITS.nodes, Math.max(ample.count, 2 * place.nodes + zones + 1));
  for (const goal of zones > 0 ? (["drain", "zoneLoss"] as const) : (["drain"] as const))
    sizes.push(yield* sizeFor(goal, place.nodes, most, yield* shortfallsAt(atSize, most, goal)));
  const [, fewestSafe = null, fewestZoneSafe = null] = sizes.map((size) =>
    size.beyond.length > 0 ? null : size.nodes,
  );
  return { pool, nodes, fewest: place.nodes, fewestSafe, fewestZoneSafe, sizes, stranded: strandedOf(start) };
}
