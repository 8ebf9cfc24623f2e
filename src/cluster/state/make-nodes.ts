import { fieldOf } from "../../model/field.ts";
import { hasKind, type KubeObject, type Node as NodeObject, ofKind } from "../../model/objects.ts";
import type { ResourceList } from "../../model/pod.ts";
import { type Amounts, amountsOf } from "../../model/quantity.ts";
import { countOfPool, type NodePool } from "../../model/scenario.ts";
import { equalTo, matches } from "../../model/selector.ts";
import { ownTaints } from "../../model/taint.ts";
import type { NodeState } from "../../model/timeline.ts";
import type { UpgradeArguments } from "../../model/upgrade.ts";
import { HOSTNAME, ZONE } from "../../model/well-known.ts";
import { CORDON } from "../../scheduler/plugins/node-unschedulable.ts";
import type { ClusterNode } from "./pods-and-nodes.ts";
import { checkLimit } from "./refusal.ts";

const DEFAULT_ALLOCATABLE: ResourceList = { cpu: 4, memory: "16Gi", "ephemeral-storage": "100Gi", pods: 110 };
const NO_IMAGES: ClusterNode["images"] = new Map();

type Description = Omit<NodeState, "cpu" | "memory" | "pods">;

/** A node that is in no cluster yet. */
export function makeNode(
  description: Description,
  allocatable: Amounts,
  extras: Partial<Pick<ClusterNode, "images" | "features" | "annotations" | "capacity">> = {},
): ClusterNode {
  const { name, pool, labels, taints, unschedulable, ready, source } = description;
  const amount = (resource: string): number => allocatable.get(resource) ?? 0;
  return {
    index: -1,
    slot: -1,
    savedIn: 0,
    state: {
      name,
      pool,
      labels,
      taints,
      unschedulable,
      ready,
      source,
      cpu: amount("cpu"),
      memory: amount("memory"),
      pods: amount("pods"),
    },
    allocatable,
    capacity: extras.capacity ?? allocatable,
    images: extras.images ?? NO_IMAGES,
    features: extras.features,
    annotations: extras.annotations ?? {},
    pods: [],
    evicting: [],
  };
}

function listedNode(object: NodeObject, pools: readonly NodePool[]): ClusterNode {
  const { metadata, spec = {}, status = {} } = object;
  const { name, labels = {}, annotations } = metadata;
  const pool = pools.find(({ spec }) => spec?.selector && matches(equalTo(spec.selector), labels));
  const description = {
    name,
    labels,
    pool: pool?.metadata.name ?? null,
    taints: spec.taints ?? [],
    unschedulable: spec.unschedulable ?? false,
    ready: (status.conditions?.find(({ type }) => type === "Ready")?.status ?? "True") === "True",
    source: fieldOf(object),
  };
  return makeNode(description, amountsOf(status.allocatable ?? status.capacity), {
    annotations,
    features: status.declaredFeatures ?? [],
    capacity: status.capacity && amountsOf(status.capacity),
    images:
      status.images &&
      new Map(status.images.flatMap(({ names = [], sizeBytes = 0 }) => names.map((image) => [image, sizeBytes]))),
  });
}

/** Labels with some set and, where the change is null, some taken off. */
export function relabelled(
  labels: NodeState["labels"],
  changes: Readonly<Record<string, string | null>> = {},
): NodeState["labels"] {
  return Object.fromEntries(
    Object.entries({ ...labels, ...changes }).filter((entry): entry is [string, string] => entry[1] !== null),
  );
}

export function poolNode(pool: NodePool, name: string, zone: string | undefined): ClusterNode {
  const { node = {}, selector, overrides = {} } = pool.spec ?? {};
  const override = Object.hasOwn(overrides, name) ? overrides[name] : undefined;
  const labels = {
    "kubernetes.io/os": "linux",
    "kubernetes.io/arch": "amd64",
    ...selector,
    ...node.labels,
    ...(zone === undefined ? {} : { [ZONE]: zone }),
    [HOSTNAME]: name,
  };
  const taints = override?.taints ?? node.taints ?? [];
  const unschedulable = override?.unschedulable ?? false;
  const description = {
    name,
    pool: pool.metadata.name,
    labels: override?.labels ? relabelled(labels, override.labels) : labels,
    taints: unschedulable ? [...taints, CORDON] : taints,
    unschedulable,
    ready: true,
    source: override ? fieldOf(pool, "spec", "overrides", name) : fieldOf(pool, "spec", "node"),
  };
  return makeNode(description, amountsOf({ ...DEFAULT_ALLOCATABLE, ...node.allocatable, ...override?.allocatable }));
}

/** What the provider boots in a node's place: no pods, no images, and none of the taints that tell of its state. */
export function freshCopy(
  { state, allocatable, capacity, annotations }: ClusterNode,
  name: string,
  changes: UpgradeArguments["node"] = {},
): ClusterNode {
  const labels = relabelled({ ...state.labels, [HOSTNAME]: name }, changes.labels);
  const taints = changes.taints ?? ownTaints(state.taints);
  const resized = amountsOf(changes.allocatable);
  const description = {
    name,
    pool: state.pool,
    labels,
    taints,
    unschedulable: false,
    ready: true,
    source: state.source,
  };
  return makeNode(description, new Map([...allocatable, ...resized]), {
    annotations,
    capacity: new Map([...capacity, ...resized]),
  });
}

function poolNodes(pool: NodePool, taken: Set<string>): ClusterNode[] {
  const { zones = [], overrides = {} } = pool.spec ?? {};
  const count = countOfPool(pool);
  checkLimit("nodes", taken.size + count, fieldOf(pool, "spec", "count"));
  const nodes: ClusterNode[] = [];
  for (let made = 0, number = 1; made < count; number++) {
    const name = `${pool.metadata.name}-${number}`;
    if (taken.has(name)) continue;
    taken.add(name);
    const zone = zones[made++ % zones.length];
    if (!overrides[name]?.removed) nodes.push(poolNode(pool, name, zone));
  }
  return nodes;
}

/** The listed nodes and those that pools make, in document order. */
export function startingNodes(objects: readonly KubeObject[]): ClusterNode[] {
  const pools = ofKind(objects, "NodePool");
  const taken = new Set(ofKind(objects, "Node").map(({ metadata }) => metadata.name));
  return objects.flatMap((object) => {
    if (hasKind(object, "NodePool")) return poolNodes(object, taken);
    return object.kind === "Node" ? listedNode(object, pools) : [];
  });
}
