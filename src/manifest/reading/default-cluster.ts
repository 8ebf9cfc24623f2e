import { keyOfKind } from "../../model/kinds.ts";
import { API_VERSION, type NodePool } from "../../model/scenario.ts";

export const DEFAULT_POOL: NodePool = {
  apiVersion: API_VERSION,
  kind: "NodePool",
  metadata: { name: "node" },
  spec: { count: 6, zones: ["a", "b", "c"], node: { allocatable: { cpu: 4, memory: "16Gi", pods: 110 } } },
};

export function givesNodes(object: { apiVersion?: string; kind: string }): boolean {
  const kind = keyOfKind(object);
  return kind === "Node" || kind === "NodePool" || kind === "NodePool.karpenter.sh";
}
