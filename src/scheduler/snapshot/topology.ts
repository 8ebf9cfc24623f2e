import { ensure } from "../../model/collections.ts";
import type { NodeInfo } from "../node.ts";

/** The domain of a node that lacks the key. Nothing is ever counted in it. */
export const NO_DOMAIN = 0;

/** Nodes sorted into numbered domains. */
export interface Topology {
  /** By slot. */
  domainOf: Int32Array;
  /** The label's value, by domain. */
  values: readonly string[];
  /** The domains that have a node. */
  domains: Int32Array;
  /** Every node is in a domain. */
  complete: boolean;
  /** No two nodes share a domain, as with the hostname. */
  oneNodeEach: boolean;
  /** Tainted nodes are left out, so it does not outlast a change of taints. */
  followsTaints: boolean;
}

export function topologyOf(
  nodes: readonly NodeInfo[],
  slots: number,
  domainValueOf: (node: NodeInfo) => string | undefined,
): Topology {
  const domainOf = new Int32Array(slots);
  const values = [""];
  const numbers = new Map<string, number>();
  let outside = 0;
  for (const node of nodes) {
    const value = domainValueOf(node);
    if (value === undefined) outside++;
    else domainOf[node.slot] = ensure(numbers, value, () => values.push(value) - 1);
  }
  const domains = Int32Array.from(numbers.values());
  const oneNodeEach = domains.length + outside === nodes.length;
  return { domainOf, values, domains, complete: outside === 0, oneNodeEach, followsTaints: false };
}

/** The same numbering, with the other nodes in no domain. */
export function restricted(whole: Topology, nodes: readonly NodeInfo[], followsTaints: boolean): Topology {
  const domainOf = new Int32Array(whole.domainOf.length);
  const domains = new Set<number>();
  for (const { slot } of nodes) {
    domainOf[slot] = whole.domainOf[slot]!;
    domains.add(domainOf[slot]!);
  }
  domains.delete(NO_DOMAIN);
  return { ...whole, domainOf, domains: Int32Array.from(domains), complete: false, followsTaints };
}
