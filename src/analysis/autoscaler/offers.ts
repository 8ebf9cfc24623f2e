// Ways to put nodes under the autoscaler that are not yet.
import type { Change } from "../../manifest/patch.ts";
import { groupBy } from "../../model/collections.ts";
import { fieldOf } from "../../model/field.ts";
import { LIMITS } from "../../model/limits.ts";
import { type KubeObject, ofKind } from "../../model/objects.ts";
import type { Labels } from "../../model/pod.ts";
import { API_VERSION, type NodePool } from "../../model/scenario.ts";
import { labelOf } from "../../model/selector.ts";
import type { NodeState } from "../../model/timeline.ts";
import { freeName } from "../edits/edit.ts";

export interface Offer {
  pool: string;
  nodes: number;
  max: number;
  /** The provider whose node-group label the pool is made from. */
  provider?: string;
  change: Change;
}

const NODE_GROUP_LABELS = new Map([
  ["eks.amazonaws.com/nodegroup", "EKS"],
  ["alpha.eksctl.io/nodegroup-name", "EKS"],
  ["cloud.google.com/gke-nodepool", "GKE"],
  ["kubernetes.azure.com/agentpool", "AKS"],
  ["agentpool", "AKS"],
  ["kops.k8s.io/instancegroup", "kOps"],
]);

const CONTROL_PLANE_LABELS = ["node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master"];

function isKarpenterNode({ labels }: NodeState): boolean {
  return Object.keys(labels).some((key) => key.startsWith("karpenter.sh/"));
}

function isControlPlane({ labels }: NodeState): boolean {
  return CONTROL_PLANE_LABELS.some((key) => labelOf(labels, key) !== undefined);
}

function nodeGroupLabel({ labels }: NodeState): string | undefined {
  return [...NODE_GROUP_LABELS.keys()].find((key) => labelOf(labels, key));
}

/** A cluster does not say what its limits are, so this is only somewhere to start. */
function roomyMax(nodes: number): number {
  return Math.min(LIMITS.nodes, Math.max(nodes * 2, nodes + 3));
}

function poolName(value: string): string {
  const words = value.toLowerCase().match(/[a-z0-9]+/g) ?? ["nodes"];
  return words.join("-").slice(0, 50).replace(/-$/, "");
}

/** `nodes` are those at the start. */
export function offersOf(objects: readonly KubeObject[], nodes: readonly NodeState[]): Offer[] {
  const pools = ofKind(objects, "NodePool");
  const byPool = groupBy(nodes, ({ pool }) => pool);
  const offers = pools
    .filter(({ spec }) => spec?.max === undefined)
    .map((pool): Offer => {
      const { length } = byPool.get(pool.metadata.name) ?? [];
      const max = roomyMax(Math.max(length, pool.spec?.min ?? 0));
      const change: Change = { op: "set", field: fieldOf(pool, "spec", "max"), value: max };
      return { pool: pool.metadata.name, nodes: length, max, change };
    });

  const taken = new Set(pools.map(({ metadata }) => metadata.name));
  function offerPool(value: string, selector: Labels, size: number, provider?: string): void {
    const name = freeName([poolName(value)], taken);
    const spec = { selector, count: 0, min: 0, max: roomyMax(size) };
    const object: NodePool = { apiVersion: API_VERSION, kind: "NodePool", metadata: { name }, spec };
    taken.add(name);
    offers.push({ pool: name, nodes: size, max: spec.max, provider, change: { op: "add", object } });
  }

  const loose = byPool.get(null) ?? [];
  const workers = loose.filter((node) => !isKarpenterNode(node) && !isControlPlane(node));
  const byLabel = groupBy(workers, nodeGroupLabel);
  for (const [key, members] of byLabel) {
    if (key === undefined) continue;
    for (const [value = "", { length }] of groupBy(members, ({ labels }) => labelOf(labels, key)))
      offerPool(value, { [key]: value }, length, NODE_GROUP_LABELS.get(key));
  }
  // An empty selector takes every listed node, so it is offered only when all of them are alike in this.
  if (byLabel.get(undefined)?.length === nodes.length) offerPool("nodes", {}, nodes.length);
  return offers;
}
