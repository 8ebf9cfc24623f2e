// A pool as a form shows it, and the edits that add or change one.
import type { Change } from "../../manifest/patch.ts";
import { fieldOf, idOf, type Path } from "../../model/field.ts";
import type { KubeObject } from "../../model/objects.ts";
import { plural } from "../../model/phrase.ts";
import type { Labels, Quantity, Taint } from "../../model/pod.ts";
import { API_VERSION, countOfPool, type NodePool } from "../../model/scenario.ts";
import type { CurrentRun, Edit, Refused } from "./edit.ts";
import { labelChanges } from "./label-changes.ts";
import { membersOf, poolAround } from "./listed-pool.ts";
import { GPU } from "./patterns.ts";

export interface PoolShape {
  name: string;
  count: number;
  zones: string[];
  cpu: Quantity;
  memory: Quantity;
  gpus?: number;
  labels?: Labels;
  taints?: Taint[];
  min?: number;
  /** With it, the pool is autoscaled. */
  max?: number;
}

function unlessEmpty<Value extends object>(value: Value | undefined): Value | undefined {
  return value && Object.keys(value).length > 0 ? value : undefined;
}

/** Where each part but the labels is written. What is undefined is left out. */
function partsOf({ count, zones, cpu, memory, gpus, taints, min, max }: PoolShape): [Path, unknown][] {
  return [
    [["count"], count],
    [["min"], min],
    [["max"], max],
    [["zones"], unlessEmpty(zones)],
    [["node", "allocatable", "cpu"], cpu],
    [["node", "allocatable", "memory"], memory],
    [["node", "allocatable", GPU], gpus || undefined],
    [["node", "taints"], unlessEmpty(taints)],
  ];
}

export function poolOf({ name, count, zones, cpu, memory, gpus, labels, taints, min, max }: PoolShape): NodePool {
  const node = {
    ...(unlessEmpty(labels) && { labels }),
    ...(unlessEmpty(taints) && { taints }),
    allocatable: { cpu, memory, ...(gpus && { [GPU]: gpus }) },
  };
  const bounds = { ...(min !== undefined && { min }), ...(max !== undefined && { max }) };
  const spec = { count, ...bounds, ...(zones.length > 0 && { zones }), node };
  return { apiVersion: API_VERSION, kind: "NodePool", metadata: { name }, spec };
}

function shapeOf(pool: NodePool): PoolShape {
  const { zones = [], node: { labels, taints, allocatable = {} } = {}, min, max } = pool.spec ?? {};
  const { cpu = 4, memory = "16Gi", [GPU]: gpus = 0 } = allocatable;
  const count = countOfPool(pool);
  return { name: pool.metadata.name, count, zones, cpu, memory, gpus: Number(gpus), labels, taints, min, max };
}

/** The pool of a node, with how many listed nodes belong to it besides those that it makes. */
export function poolShapeAround(
  objects: readonly KubeObject[],
  node: string,
): { shape: PoolShape; listed: number } | undefined {
  const pool = poolAround(objects, node);
  const selector = pool?.spec?.selector;
  return pool && { shape: shapeOf(pool), listed: selector ? membersOf(objects, selector).length : 0 };
}

function faultOf({ min, max }: PoolShape): Refused | undefined {
  if (min === undefined || max !== undefined) return undefined;
  return { refusal: "A minimum counts only beside a maximum, which turns the autoscaler on." };
}

export function addPool({ manifest }: CurrentRun, shape: PoolShape): Edit | Refused {
  const object = poolOf(shape);
  if (manifest.objects.some((other) => idOf(other) === idOf(object)))
    return { refusal: `There is a pool named ${shape.name} already.` };
  const said = [`Added the pool ${shape.name}, of ${plural(shape.count, "node")}.`];
  return faultOf(shape) ?? { changes: [{ op: "add", object }], said };
}

/** Only what differs is written, so the rest keeps its spelling and its comments. */
export function changePool({ manifest: { objects } }: CurrentRun, node: string, shape: PoolShape): Edit | Refused {
  const pool = poolAround(objects, node);
  if (!pool) return { refusal: `${node} is in no pool.` };
  const before = shapeOf(pool);
  const were = partsOf(before);
  const spelt = (value: unknown): string => (typeof value === "object" ? JSON.stringify(value) : String(value));
  const relabelled = Object.entries(labelChanges(before.labels ?? {}, shape.labels ?? {}));
  const changes = [
    // The count that follows from a minimum would move with it.
    ...partsOf(shape).filter(
      ([path, value], at) => spelt(value) !== spelt(were[at]![1]) || (path[0] === "count" && shape.min !== before.min),
    ),
    ...relabelled.map(([key, value]): [Path, unknown] => [["node", "labels", key], value ?? undefined]),
  ].map(([path, value]): Change => ({ op: "set", field: fieldOf(pool, "spec", ...path), value }));
  if (changes.length === 0) return { changes, said: [] };
  if (!objects.includes(pool)) changes.unshift({ op: "add", object: pool });
  return faultOf(shape) ?? { changes, said: [`Changed the pool ${pool.metadata.name}.`] };
}
