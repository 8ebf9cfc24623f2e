// Pods that are listed without any node still say where they run.
import { type KubeObject, type Node, ofKind } from "../../model/objects.ts";
import type { Labels } from "../../model/pod.ts";
import { amountsOf } from "../../model/quantity.ts";
import { HOSTNAME, ZONE } from "../../model/well-known.ts";
import { containerRequests } from "../../scheduler/requests.ts";
import { DEFAULT_POOL } from "../reading/default-cluster.ts";

interface Needs {
  labels: Labels;
  amounts: Map<string, number>;
}

/** Each is like the assumed pool's nodes, but with the labels and the room that its pods must have had. */
export function nodesNamedByPods(objects: readonly KubeObject[]): Node[] {
  const { count = 0, zones = [], node } = DEFAULT_POOL.spec ?? {};
  const ofPool = new Set(Array.from({ length: count }, (_, index) => `${DEFAULT_POOL.metadata.name}-${index + 1}`));
  const needs = new Map<string, Needs>();
  for (const { spec, status } of ofKind(objects, "Pod")) {
    if (!spec.nodeName || ofPool.has(spec.nodeName) || status?.phase === "Succeeded" || status?.phase === "Failed")
      continue;
    const need = needs.get(spec.nodeName) ?? { labels: {}, amounts: new Map() };
    needs.set(spec.nodeName, need);
    need.labels = { ...need.labels, ...spec.nodeSelector };
    for (const [name, amount] of containerRequests(spec).set("pods", 1))
      need.amounts.set(name, (need.amounts.get(name) ?? 0) + amount);
  }
  return [...needs].map(([name, { labels, amounts }], index): Node => {
    const sizes = amountsOf({ "ephemeral-storage": "100Gi", ...node?.allocatable });
    for (const [resource, amount] of amounts) sizes.set(resource, Math.max(amount, sizes.get(resource) ?? 0));
    const allocatable = Object.fromEntries(
      [...sizes].map(([resource, amount]) => [resource, resource === "cpu" ? `${amount}m` : amount]),
    );
    const usual = { "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", [ZONE]: zones[index % zones.length]! };
    return {
      apiVersion: "v1",
      kind: "Node",
      metadata: { name, labels: { ...usual, ...labels, [HOSTNAME]: name } },
      status: { allocatable },
    };
  });
}
