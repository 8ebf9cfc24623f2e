// Why a node stays, in plain words.
import { formatPrice } from "../../../model/cost.ts";
import { formatDuration } from "../../../model/duration.ts";
import { type FieldRef, fieldOf, within } from "../../../model/field.ts";
import { DO_NOT_DISRUPT } from "../../../model/karpenter.ts";
import { bareName, listOf, plural } from "../../../model/phrase.ts";
import type { ClusterNode, ClusterPod } from "../../state/pods-and-nodes.ts";
import { FEWEST_SPOT_TYPES, LEAST_SCORE } from "../disruption/consolidation.ts";
import type { NodeDrift } from "../disruption/drift.ts";
import type { PodHold, Stay } from "../disruption/stay.ts";
import type { ManagedNode } from "../managed-nodes.ts";
import { causeOf } from "./pod-words.ts";

export interface KarpenterNodeWords {
  /** A few words for the node's card. */
  badge: string;
  text: string;
  /** What would free the node. */
  remedy?: string;
  field?: FieldRef;
}

export const DRIFT_WORDS: Readonly<Record<NodeDrift["cause"], string>> = {
  requirements: "its labels no longer meet its pool's requirements",
  template: "its pool's template has changed",
  offer: "its instance type is no longer on offer",
  reported: "its NodeClaim says so",
};

export function annotationOf({ source }: ClusterPod): FieldRef {
  return { ...source, path: [...source.path.slice(0, -1), "metadata", "annotations", DO_NOT_DISRUPT] };
}

function holdWords(hold: PodHold): KarpenterNodeWords {
  const pod = bareName(hold.pod.key);
  if (hold.kind === "pod-annotation")
    return {
      badge: `${pod}: do-not-disrupt`,
      text: `${pod} is annotated do-not-disrupt${hold.until < Infinity ? ` until ${formatDuration(Math.ceil(hold.until))}` : ""}.`,
      remedy: `Take ${DO_NOT_DISRUPT} off it, or give that a duration.`,
      field: annotationOf(hold.pod),
    };
  const [names, field] = [listOf(hold.budgets.map(({ name }) => bareName(name))), hold.budgets[0]?.source];
  if (hold.budgets.length > 1)
    return {
      badge: `${pod} has several budgets`,
      text: `${pod} is under the budgets ${names}, and eviction refuses a pod that has several.`,
      remedy: "Leave it one.",
      field,
    };
  return {
    badge: `${pod} needs a looser budget`,
    text: `The budget ${names} allows no disruption, so ${pod} may not be evicted.`,
    remedy: "Loosen the budget, or add replicas.",
    field,
  };
}

function budgetWords({ reason, allowed, taken, field }: Extract<Stay, { kind: "pool-budget" }>): KarpenterNodeWords {
  if (allowed > taken) {
    const text = `It is empty and waits its turn: its pool's budget lets ${plural(allowed, "node")} go at a time.`;
    return { badge: "empty", text, field };
  }
  const text =
    allowed === 0
      ? `Its pool's budget lets no node go as ${reason}.`
      : `Its pool's budget lets ${plural(allowed, "node")} go at a time, and ${plural(taken, "is", "are")} not Ready or being deleted.`;
  return { badge: "pool's budget", text, remedy: "Raise the budget.", field };
}

function preferenceWords({ pod, field }: NonNullable<Stay["preference"]>): KarpenterNodeWords {
  return {
    badge: `${bareName(pod)}'s preference`,
    text: `It could go but for a preference of ${bareName(pod)}, which Karpenter takes as a requirement for as long as a new node would meet it.`,
    remedy: "Drop the preference, or run Karpenter with preferencePolicy: Ignore.",
    field,
  };
}

export function nodeWords(stay: Stay, { state }: ClusterNode, { pool, poolName }: ManagedNode): KarpenterNodeWords {
  const setting = (...path: string[]): FieldRef | undefined => pool && fieldOf(pool, "spec", ...path);
  if (stay.preference) return preferenceWords(stay.preference);
  switch (stay.kind) {
    case "pod-annotation":
    case "pod-budget":
      return holdWords(stay);
    case "pool-budget":
      return budgetWords(stay);
    case "deleting": {
      const held = stay.hold && holdWords(stay.hold);
      const end =
        stay.until < Infinity
          ? `It is forced at ${formatDuration(Math.max(0, stay.until))}.`
          : "With no terminationGracePeriod that can last for ever.";
      return {
        ...held,
        badge: "being deleted",
        text: held ? `Its drain is held up. ${held.text} ${end}` : "It is being deleted.",
      };
    }
    case "uninitialized":
      return { badge: "starting", text: "It is still starting.", field: state.source };
    case "nominated":
      return { badge: "awaits a pod", text: "Karpenter counts on it for a pod." };
    case "node-annotation": {
      const field = within(state.source, "metadata", "annotations", DO_NOT_DISRUPT);
      return {
        badge: "do-not-disrupt",
        text: "It is annotated do-not-disrupt.",
        remedy: `Take ${DO_NOT_DISRUPT} off it.`,
        field,
      };
    }
    case "no-pool":
      return { badge: "cannot tell", text: `We cannot tell: its NodePool ${poolName} is not listed.` };
    case "static-pool":
      return { badge: "static pool", text: "Its pool has a fixed number of replicas.", field: setting("replicas") };
    case "unknown-type":
      return {
        badge: "unknown type",
        text: stay.type ? `Its type ${stay.type} is not among the InstanceTypes.` : "It has no instance type label.",
        field: state.source,
      };
    case "no-label":
      return { badge: "lacks a label", text: `It lacks the label ${stay.key}.`, field: state.source };
    case "never":
      return {
        badge: "never consolidated",
        text: "Its pool never consolidates, not even an empty node.",
        remedy: "Give consolidateAfter a duration.",
        field: setting("disruption", "consolidateAfter"),
      };
    case "not-empty":
      return {
        badge: "not empty",
        text: "Its pool removes only empty nodes.",
        remedy: "Use WhenEmptyOrUnderutilized.",
        field: setting("disruption", "consolidationPolicy"),
      };
    case "too-soon": {
      const until = formatDuration(stay.until);
      return {
        badge: `looked at after ${until}`,
        text: `It gained or lost a pod within consolidateAfter, so it is left alone until ${until}.`,
        field: setting("disruption", "consolidateAfter"),
      };
    }
    case "unschedulable": {
      const { pod, errors } = stay.refused[0]!;
      const causes = listOf([...new Set(errors.map(causeOf))], 3);
      return {
        badge: `${bareName(pod.key)} needs it`,
        text: `${bareName(pod.key)} fits on no other node, and would get no new one: ${causes}.`,
        field: errors[0]?.field,
      };
    }
    case "several-claims":
      return {
        badge: "needed",
        text: `Its pods would need ${stay.count} new nodes, and a replacement is only ever one.`,
      };
    case "spot-to-spot":
      return {
        badge: "spot, and needed",
        text: "Its pods do not all fit on the other nodes, and a spot node is not replaced by another.",
        remedy: "If it is too large, turn on the SpotToSpotConsolidation gate.",
      };
    case "few-spot-types":
      return {
        badge: "few cheaper types",
        text: `A spot node is replaced only if ${FEWEST_SPOT_TYPES} cheaper types would do, and ${stay.count} would.`,
        remedy: "Allow more instance types.",
        field: setting("template", "spec", "requirements"),
      };
    case "min-values":
      return {
        badge: "few cheaper types",
        text: `Too few cheaper types are left for the minValues of ${listOf(stay.keys)}.`,
        remedy: "Lower minValues.",
        field: setting("template", "spec", "requirements"),
      };
    case "none-cheaper":
      return {
        badge: "nothing cheaper",
        text: `Its pods would need a new node, and the cheapest that would do is ${stay.type}, at up to ${formatPrice(stay.price)} against ${formatPrice(state.price ?? 0)}.`,
      };
    case "not-worth-it":
      return {
        badge: "saves too little",
        text: `It would save too little for the pods that it moves: it scores ${stay.score.toFixed(2)}, and Balanced asks for ${LEAST_SCORE}.`,
        remedy: "Use WhenEmptyOrUnderutilized.",
        field: setting("disruption", "consolidationPolicy"),
      };
  }
}
