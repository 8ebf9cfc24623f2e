// Follows pkg/scheduler/framework/plugins/podtopologyspread/common.go and helper/spread.go.
import { type FieldRef, within } from "../../../model/field.ts";
import type { PodInfo } from "../../node.ts";
import type { SpreadConstraint } from "../../pod.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { NO_DOMAIN, restricted, type Topology } from "../../snapshot/topology.ts";
import { nodeRuleMisses } from "../node-affinity.ts";
import { repellingTaints } from "../taint-toleration.ts";

/** A pod's hard or soft constraints, its own or the defaults. */
export interface Constraints {
  list: readonly SpreadConstraint[];
  /** A node must have all these labels to be counted. The built-in defaults ask for none. */
  requiredKeys: readonly string[];
  origin: "pod" | "configuration" | "built in";
  /** Where the defaults are configured. */
  source?: FieldRef;
}

export function constraintField(
  { source }: PodInfo,
  constraints: Constraints,
  { path }: SpreadConstraint,
): FieldRef | undefined {
  return path ? within(source, ...path) : constraints.source;
}

/** The constraint's domains, less the nodes whose pods it does not count. */
export function countedTopology(
  { template }: PodInfo,
  { requiredKeys }: Constraints,
  { topologyKey, nodeAffinityPolicy, nodeTaintsPolicy }: SpreadConstraint,
  snapshot: Snapshot,
): Topology {
  const whole = snapshot.topology(topologyKey);
  const misses = nodeAffinityPolicy === "Ignore" ? null : nodeRuleMisses(template, snapshot);
  const taints = nodeTaintsPolicy === "Honor" ? repellingTaints(template, snapshot) : null;
  if (!misses && !taints && requiredKeys.length <= 1) return whole;
  const key = `${topologyKey} ${requiredKeys} ${misses && template.nodeRulesKey} ${taints && template.tolerationsKey}`;
  return snapshot[taints ? "memo" : "layoutMemo"]("spreadTopology", key, () => {
    const required = requiredKeys.map((requiredKey) => snapshot.topology(requiredKey));
    const isCounted = (slot: number): boolean =>
      !misses?.[slot] && !taints?.[slot] && required.every(({ domainOf }) => domainOf[slot] !== NO_DOMAIN);
    return restricted(
      whole,
      snapshot.nodes().filter(({ slot }) => isCounted(slot)),
      taints !== null,
    );
  });
}
