// Sets how many nodes a pool has, as its provider would, keeping its zones even.
import { countOf, groupBy, sumOf } from "../../model/collections.ts";
import type { StepArguments } from "../../model/scenario.ts";
import { zoneOf } from "../../scheduler/node.ts";
import { isMirror } from "../state/eviction.ts";
import { freshCopy } from "../state/make-nodes.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";
import { checkLimit } from "../state/refusal.ts";
import { poolNamed, type StepContext } from "./context.ts";

export function isIrreplaceable(pod: ClusterPod): boolean {
  return pod.owner.record.kind === "Pod" && !isMirror(pod);
}

/** The nodes that are easiest to do without come last. */
function byNeed(a: ClusterNode, b: ClusterNode): number {
  const load = ({ pods }: ClusterNode): number => sumOf(pods, ({ template }) => template.requests.get("cpu") ?? 0);
  const claims = ({ pods }: ClusterNode): number => countOf(pods, ({ template }) => template.claims.length > 0);
  return (
    Number(b.state.ready) - Number(a.state.ready) ||
    countOf(b.pods, isIrreplaceable) - countOf(a.pods, isIrreplaceable) ||
    claims(b) - claims(a) ||
    load(b) - load(a)
  );
}

export function resize({ pool, count }: StepArguments["resize"], context: StepContext): void {
  const { cluster } = context.reconciler.plane;
  const nodes = poolNamed(pool, context);
  checkLimit("nodes", cluster.snapshot.nodeCount() - nodes.length + count, context.field);
  const zones = [...groupBy(nodes.toSorted(byNeed), ({ state }) => zoneOf(state.labels)).values()];
  for (let size = nodes.length; size > count; size--)
    cluster.removeNode(zones.reduce((a, b) => (b.length >= a.length ? b : a)).pop()!);
  for (let [size, number] = [nodes.length, 1]; size < count; size++) {
    const zone = zones.reduce((a, b) => (b.length < a.length ? b : a));
    while (cluster.nodeNamed(`${pool}-${number}`)) number++;
    zone.push(freshCopy(zone[0]!, `${pool}-${number}`));
    cluster.addNode(zone.at(-1)!);
  }
}
