import { bareName, listOf } from "../../model/phrase.ts";
import { HOSTNAME, ZONE } from "../../model/well-known.ts";
import type { PodInfo } from "../node.ts";
import { namesOf } from "../plugin.ts";
import type { Topology } from "../snapshot/topology.ts";

/** "on this node", "in zone a", "in rack=r1". */
export function describeDomain(key: string, { values, domainOf }: Topology, slot: number): string {
  const value = values[domainOf[slot]!];
  if (key === HOSTNAME) return "on this node";
  return key === ZONE ? `in zone ${value}` : `in ${key}=${value}`;
}

/** Pods of other namespaces than the viewer's keep their namespace. */
export function listPods(pods: readonly PodInfo[], { template }: PodInfo): string {
  const names = namesOf(pods).map((key) => (key.startsWith(`${template.namespace}/`) ? bareName(key) : key));
  return listOf(names, 3, pods.length);
}
