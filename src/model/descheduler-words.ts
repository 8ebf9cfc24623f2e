// All that is said of a pod that the descheduler picked.
import type {
  DeschedulerEntry,
  DeschedulerPass,
  PickedPod,
  Protection,
  ProtectionFacts,
  Violation,
  ViolationFacts,
} from "./descheduler.ts";
import { bareName, figure, listOf, plural } from "./phrase.ts";
import { formatTaint } from "./taint.ts";

const VIOLATIONS: { [Kind in keyof ViolationFacts]: (facts: Violation<Kind>) => string } = {
  taint: ({ taint }) => `It does not tolerate its node's taint ${formatTaint(taint)}`,
  "node-affinity": () => "Its node no longer meets its required node affinity",
  preference: ({ better, here, there }) => `Its node affinity gives ${better} ${there} and its own node ${here}`,
  "anti-affinity": ({ other, topologyKey }) =>
    `Its anti-affinity forbids sharing ${topologyKey} with ${bareName(other)}`,
  skew: ({ topologyKey, domain, count, fewest, maxSkew }) =>
    `${topologyKey}=${domain} has ${plural(count, "pod")} and the emptiest ${fewest}, which is beyond maxSkew ${maxSkew}`,
  duplicate: ({ count, most }) => `Its node has ${count} pods of its owner, and an even share is ${most}`,
  overused: ({ resource, percent, threshold }) =>
    `Its node's ${resource} is ${Math.round(percent)}% requested, above the target of ${Math.round(threshold)}%`,
  underused: () => "Its node is within every threshold, so it is to be emptied",
};

const PROTECTIONS: { [Kind in keyof ProtectionFacts]: (facts: Protection<Kind>) => string } = {
  mirror: () => "it is a static pod",
  terminating: () => "it is terminating already",
  "no-owner": () => "it has no owner to replace it",
  "daemon-set": () => "a DaemonSet's pods are protected (DaemonSetPods)",
  "local-storage": () => "pods with an emptyDir or hostPath are protected (PodsWithLocalStorage)",
  priority: ({ threshold }) => `pods of priority ${figure(threshold)} and above are protected (priorityThreshold)`,
  claim: () => "pods with a claim are protected (PodsWithPVC)",
  "no-budget": () => "pods without a budget are protected (PodsWithoutPDB)",
  "resource-claims": () => "pods with resource claims are protected (PodsWithResourceClaims)",
  label: () => "it is outside the evictor's labelSelector",
  "min-replicas": ({ minReplicas }) => `its owner has fewer than ${plural(minReplicas, "pod")} (minReplicas)`,
  young: ({ minPodAge }) => `it is younger than ${minPodAge} (minPodAge)`,
  "prefers-no-eviction": () => "it is annotated prefer-no-eviction, and noEvictionPolicy is Mandatory",
  namespace: () => "its namespace is left out",
  "no-fit": () => "it fits no node that it could move to",
  "no-destination": () => "it tolerates the taints of no node that it could move to",
  "no-room": () => "the nodes that it could move to have no room left",
  "frees-nothing": () => "it requests none of the resources that have a threshold (evictionModes)",
  limit: ({ setting, most }) => `${setting} allows ${plural(most, "eviction")}`,
  budget: ({ budgets }) =>
    budgets.length > 1
      ? `it is under the budgets ${listOf(budgets.map(bareName))}, and eviction refuses a pod that has several`
      : `the budget ${bareName(budgets[0] ?? "")} allows no more disruptions`,
};

function violationWords<Kind extends keyof ViolationFacts>(violation: Violation<Kind>): string {
  return VIOLATIONS[violation.kind](violation);
}

function protectionWords<Kind extends keyof ProtectionFacts>(protection: Protection<Kind>): string {
  return PROTECTIONS[protection.kind](protection);
}

function entryOf({ pod, node, strategy, violation, protection }: PickedPod): DeschedulerEntry {
  const but = protection ? `, but ${protectionWords(protection)}` : "";
  return { pod, node, strategy, reason: `${violationWords(violation)}${but}.` };
}

export function passOf(picked: readonly PickedPod[]): DeschedulerPass {
  return {
    evicted: picked.filter(({ protection }) => !protection).map(entryOf),
    spared: picked.filter(({ protection }) => protection).map(entryOf),
  };
}
