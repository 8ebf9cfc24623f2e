import { fieldOf } from "../../model/field.ts";
import { LIMITS } from "../../model/limits.ts";
import { type KubeObject, ofKind, specOf } from "../../model/objects.ts";
import { countOfPool, type NodePool } from "../../model/scenario.ts";
import { KARPENTER_POOL, membersOf, poolAround } from "../edits/listed-pool.ts";
import type { Knob } from "./knob.ts";
import { between, countsAround, including } from "./ranges.ts";

function poolKnobs(pool: NodePool, objects: readonly KubeObject[]): Knob[] {
  const { min, max, selector } = pool.spec ?? {};
  const listed = selector ? membersOf(objects, selector).length : 0;
  const count = countOfPool(pool);
  const size = (key: string, label: string, value: number, least: number, most: number = LIMITS.nodes): Knob => ({
    id: `pool.${pool.metadata.name}.${key}`,
    kind: "poolSize",
    group: `Pool ${pool.metadata.name}`,
    label,
    value,
    values: countsAround(value, least, most),
    field: fieldOf(pool, "spec", key),
  });
  if (listed > 0 && max === undefined) {
    const note = "With a maximum, the autoscaler adds and removes this pool's nodes.";
    const autoscaling = !pool.spec?.selector?.[KARPENTER_POOL];
    return [
      size("count", "nodes added", count, 0),
      ...(autoscaling ? [{ ...size("max", "most nodes", listed + count, listed + count), note }] : []),
    ];
  }
  if (max === undefined) return [size("count", "nodes", count, 0)];
  return [
    size("count", listed > 0 ? "nodes added" : "nodes at first", count, 0, Math.max(0, max - listed)),
    size("min", "fewest nodes", min ?? 0, 0, max),
    size("max", "most nodes", max, Math.max(min ?? 0, listed + count)),
  ];
}

/** Of the pool that a listed node's labels name. The first turn writes that pool out. */
export function importedPoolKnobs(objects: readonly KubeObject[], node: string): Knob[] {
  const pool = poolAround(objects, node);
  if (!pool || objects.includes(pool)) return [];
  return poolKnobs(pool, objects).map((knob) => ({ ...knob, write: { afterAdding: pool } }));
}

const THRESHOLDS = between(0, 20).map((twentieths) => twentieths / 20);
const DEFAULT_THRESHOLD = 0.5;

/** Pool sizes, and the autoscaler's threshold where it has a pool to work on. */
export function clusterKnobs(objects: readonly KubeObject[]): Knob[] {
  const pools = ofKind(objects, "NodePool");
  const knobs = pools.flatMap((pool) => poolKnobs(pool, objects));
  if (pools.every((pool) => pool.spec?.max === undefined)) return knobs;
  const value = specOf(objects).autoscaler?.scaleDownUtilizationThreshold ?? DEFAULT_THRESHOLD;
  return knobs.concat({
    id: "autoscaler.threshold",
    kind: "threshold",
    group: "Autoscaler",
    label: "remove nodes below",
    value,
    values: including(THRESHOLDS, value),
    field: { object: "Scenario", path: ["spec", "autoscaler", "scaleDownUtilizationThreshold"] },
    note: "scaleDownUtilizationThreshold: a node may be removed when its pods request less than this share of it.",
  });
}
