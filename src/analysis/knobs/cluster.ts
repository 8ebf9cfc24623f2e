import { fieldOf } from "../../model/field.ts";
import { LIMITS } from "../../model/limits.ts";
import { type KubeObject, ofKind, specOf } from "../../model/objects.ts";
import { countOfPool, type NodePool } from "../../model/scenario.ts";
import type { Knob } from "./knob.ts";
import { between, countsAround, including } from "./ranges.ts";

function poolKnobs(pool: NodePool): Knob[] {
  const { min, max } = pool.spec ?? {};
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
  if (max === undefined) return [size("count", "nodes", count, 0)];
  return [
    size("count", "nodes at first", count, 0, max),
    size("min", "fewest nodes", min ?? 0, 0, max),
    size("max", "most nodes", max, Math.max(min ?? 0, count)),
  ];
}

const THRESHOLDS = between(0, 20).map((twentieths) => twentieths / 20);
const DEFAULT_THRESHOLD = 0.5;

/** Pool sizes, and the autoscaler's threshold where it has a pool to work on. */
export function clusterKnobs(objects: readonly KubeObject[]): Knob[] {
  const pools = ofKind(objects, "NodePool");
  const knobs = pools.flatMap(poolKnobs);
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
