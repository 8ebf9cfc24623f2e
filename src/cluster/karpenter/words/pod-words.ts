// Why Karpenter launches nothing for a pod, in plain words.
import { groupBy } from "../../../model/collections.ts";
import type { FieldRef } from "../../../model/field.ts";
import { bareName, listOf } from "../../../model/phrase.ts";
import { formatAmount } from "../../../model/quantity.ts";
import { formatTaint } from "../../../model/taint.ts";
import { HOSTNAME } from "../../../model/well-known.ts";
import type { PodError } from "../provisioning/pod-error.ts";
import type { Unplaced } from "../report.ts";
import { formatValueSet } from "../requirements.ts";
import { failureText } from "./upstream.ts";

export interface KarpenterPodWords {
  pods: string[];
  /** One for each pool that was tried. */
  causes: { text: string; field?: FieldRef }[];
  /** Karpenter's own event. */
  message?: string;
}

function whyNoType({ tests, demand }: Extract<PodError, { kind: "no-instance-type" }>): string {
  if (tests.length === 0) return "a DaemonSet has the host port that the pod needs";
  if (!tests.some(({ requirements }) => requirements)) return "no instance type has the labels that the pod asks for";
  if (!tests.some(({ requirements, offering }) => requirements && offering))
    return "nothing is on offer in the zone and capacity type that the pod needs";
  const amounts = [...demand.least].filter(([name, amount]) => name !== "pods" && amount > 0);
  return `no instance type that suits the pod holds ${listOf(amounts.map(([name, amount]) => `${formatAmount(name, amount)} ${name}`))}, counting DaemonSets`;
}

/** A clause. */
export function causeOf(error: PodError): string {
  switch (error.kind) {
    case "opted-out":
      return "the pod asks for a node that is not Karpenter's";
    case "restricted-label":
      return `Karpenter launches nothing for a pod that selects ${error.key}`;
    case "match-fields":
      return "Karpenter launches nothing for a pod that uses matchFields";
    case "capacity-type":
      return `${listOf(error.values)} is no capacity type`;
    case "volume":
      return `no node would make the claim ${bareName(error.claim)} usable`;
    case "devices":
      return "Karpenter launches nothing for a pod with resource claims";
    case "no-pools":
      return "no NodePool is listed that Karpenter launches from";
    case "no-types":
      return "no instance type meets the requirements of any pool";
    case "node-limit":
      return "the pool has as many nodes as its limit allows";
    case "limits":
      return "any further node would pass the pool's limits";
    case "taints":
      return `the pod does not tolerate ${listOf(error.taints.map(formatTaint))}`;
    case "incompatible": {
      const { wanted, held } = error.conflict;
      const who = { pod: "the pod needs", volume: "its volume needs", topology: "its spread and affinity rules need" }[
        error.of
      ];
      if (!held) return `${who} the label ${wanted.key}, which the pool does not mention`;
      if (wanted.values.size === 0 && error.of === "topology")
        return `its spread and affinity rules agree on no ${wanted.key}`;
      return `${who} ${formatValueSet(wanted)}, and the pool allows ${formatValueSet(held).replace(`${held.key} `, "")}`;
    }
    case "topology": {
      const { key } = error.podDomains;
      if (key === HOSTNAME && error.type === "pod affinity")
        return "a new node would have none of the pods that it must be near";
      return `its ${error.type} rule leaves no ${key} that the pool can launch in`;
    }
    case "no-instance-type":
      return whyNoType(error);
    case "min-values":
      return `too few instance types are left for the minValues of ${listOf(error.keys)}`;
    case "uninitialized":
      return `it would land on ${error.node}, which is still starting`;
  }
}

function sentenceOf(error: PodError): string {
  const cause = causeOf(error);
  return error.pool ? `Pool ${error.pool}: ${cause}.` : `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`;
}

/** Pods of which the same is said come together. */
export function podWords({ failed, expected }: Unplaced): KarpenterPodWords[] {
  const refused = [...groupBy(failed, ([, errors]) => errors)].map(([errors, entries]): KarpenterPodWords => {
    const causes = errors.map((error) => ({ text: sentenceOf(error), field: error.field }));
    return { pods: entries.map(([{ key }]) => key), causes, message: failureText(errors) };
  });
  const counted = [...expected].map(([{ key, source }, { state }]): KarpenterPodWords => {
    const text = `Karpenter expects it to fit on ${state.name}, so it launches nothing. The scheduler does not put it there.`;
    return { pods: [key], causes: [{ text, field: source }] };
  });
  const alike = groupBy([...refused, ...counted], ({ causes }) => causes.map(({ text }) => text).join());
  return [...alike.values()].map((all) => ({ ...all[0]!, pods: all.flatMap(({ pods }) => pods) }));
}
