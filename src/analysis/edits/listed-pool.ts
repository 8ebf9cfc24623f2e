// A pool that only its nodes' labels tell of, as a NodePool that could be written for it.
import { groupBy } from "../../model/collections.ts";
import { machineOf } from "../../model/machine.ts";
import { type KubeObject, type Node, ofKind } from "../../model/objects.ts";
import type { Labels } from "../../model/pod.ts";
import { API_VERSION, type NodePool } from "../../model/scenario.ts";
import { equalTo, labelOf, matches } from "../../model/selector.ts";
import { ownTaints } from "../../model/taint.ts";
import { HOSTNAME, ZONE } from "../../model/well-known.ts";
import { freeName } from "./edit.ts";

export const KARPENTER_POOL = "karpenter.sh/nodepool";

export function membersOf(objects: readonly KubeObject[], selector: Labels): Node[] {
  const wanted = equalTo(selector);
  return ofKind(objects, "Node").filter(({ metadata }) => matches(wanted, metadata.labels ?? {}));
}

/** New nodes are like the commonest kind of member, in the zones that the pool is in. */
function describe(name: string, selector: Labels, members: readonly Node[]): NodePool {
  const kinds = groupBy(members, ({ metadata }) => machineOf(metadata.labels ?? {}).instanceType);
  const alike = [...kinds.values()].sort((a, b) => b.length - a.length)[0]!;
  const { metadata, spec, status } = alike[0]!;
  const shared = Object.entries(metadata.labels ?? {}).filter(
    ([key, value]) =>
      ![HOSTNAME, ZONE, ...Object.keys(selector)].includes(key) &&
      alike.every((other) => labelOf(other.metadata.labels ?? {}, key) === value),
  );
  const zones = [...new Set(members.flatMap((member) => labelOf(member.metadata.labels ?? {}, ZONE) ?? []))].sort();
  const taints = ownTaints(spec?.taints ?? []);
  const node = {
    ...(shared.length > 0 && { labels: Object.fromEntries(shared) }),
    ...(taints.length > 0 && { taints }),
    allocatable: status?.allocatable ?? status?.capacity ?? {},
  };
  return {
    apiVersion: API_VERSION,
    kind: "NodePool",
    metadata: { name },
    spec: { selector, count: 0, ...(zones.length > 0 && { zones }), node },
  };
}

/** Karpenter's own object describes such a pool. */
export function karpenterPoolOf(objects: readonly KubeObject[], labels: Labels): KubeObject | undefined {
  const name = labelOf(labels, KARPENTER_POOL);
  return ofKind(objects, "NodePool.karpenter.sh").find(({ metadata }) => metadata.name === name);
}

/** The pool of a node, by its name: one of `objects`, or else a new one that selects the node's fellows. */
export function poolAround(objects: readonly KubeObject[], node: string): NodePool | undefined {
  const pools = ofKind(objects, "NodePool");
  const listed = ofKind(objects, "Node").find(({ metadata }) => metadata.name === node);
  if (!listed) return pools.find(({ metadata }) => metadata.name === node.replace(/-\d+$/, ""));
  const { labels = {} } = listed.metadata;
  const written = pools.find(({ spec }) => spec?.selector && matches(equalTo(spec.selector), labels));
  const { pool, poolLabel } = machineOf(labels);
  if (written || !pool || !poolLabel || karpenterPoolOf(objects, labels)) return written;
  // A label's value may hold capitals and underscores, and a name may not.
  const name = freeName([pool.toLowerCase().replaceAll("_", "-")], new Set(pools.map(({ metadata }) => metadata.name)));
  const selector = { [poolLabel]: pool };
  return describe(name, selector, membersOf(objects, selector));
}
