import type { NodeReason, NodeVerdict } from "../../model/autoscaler.ts";
import { formatDuration } from "../../model/duration.ts";
import { bareName } from "../../model/phrase.ts";
import { GPU, SCALE_DOWN_DISABLED, thresholdFor } from "./eligibility.ts";
import { SAFE_LOCAL_VOLUMES, SAFE_TO_EVICT } from "./pod-rules.ts";
import type { Settings } from "./settings.ts";

export interface NodeWords {
  /** A few words for the node's card. */
  badge: string;
  text: string;
  /** What would free the node. */
  remedy?: string;
}

/** A verdict's particulars, ready for a sentence. */
interface Facts extends Pick<NodeVerdict, "unneeded"> {
  pod: string;
  detail: string;
  until: string | undefined;
  share: string;
  resource: string;
  threshold: string;
  settings: Settings;
}

function systemPodWords({ pod, until, settings }: Facts): NodeWords {
  if (settings.systemPodsYieldTo === "nothing")
    return {
      badge: `${pod} must move`,
      text: `${pod} is in kube-system, and ${settings.version} never evicts such a pod.`,
      remedy: "Pack the system pods onto fewer nodes, or use a newer autoscaler.",
    };
  const wait = until ? `wait until ${until}, when it is old enough to evict` : "use 1.33 or later, which waits an hour";
  return {
    badge: `${pod} needs a budget`,
    text: `${pod} is in kube-system and has no disruption budget.`,
    remedy: `Give it a PodDisruptionBudget, pack the system pods onto fewer nodes, or ${wait}.`,
  };
}

function utilizationWords({ share, resource, threshold, settings }: Facts): NodeWords {
  const limit = `it may go only ${settings.thresholdInclusive ? "at or below" : "below"} ${threshold}`;
  if (resource !== GPU)
    return {
      badge: `busy: ${share} of ${resource}`,
      text: `Its pods request ${share} of its ${resource}, and ${limit}.`,
      remedy: "Lower the requests, or raise the threshold.",
    };
  return {
    badge: `${share} of GPUs requested`,
    text: `On a GPU node only GPUs count, used or not: its pods request ${share} of them, and ${limit}.`,
    remedy: "End the pods that hold the GPUs, or raise scaleDownGpuUtilizationThreshold.",
  };
}

function timerWords({ until }: Facts): NodeWords {
  return { badge: `unneeded, goes at ${until}`, text: `It is unneeded, and may be removed at ${until}.` };
}

const WORDS: Readonly<Record<NodeReason, (facts: Facts) => NodeWords>> = {
  NotAutoscaled: () => ({
    badge: "not autoscaled",
    text: "It is in no autoscaled pool.",
    remedy: "Put it in a NodePool that has a max.",
  }),
  ScaleDownDisabled: () => ({
    badge: "scale-down is off",
    text: "The autoscaler runs with scale-down turned off, so it looks at no node.",
    remedy: "Set scaleDownEnabled to true.",
  }),
  NodeGroupMinSizeReached: ({ unneeded }) => ({
    badge: "pool at its min",
    text: unneeded ? "It is unneeded, but its pool would fall below its minimum." : "Its pool is at its minimum.",
    remedy: "Lower the pool's min.",
  }),
  RecentlyUnremovable: ({ until }) => ({
    badge: `looked at again at ${until}`,
    text: `Nothing keeps it now, but something did lately, so it is left alone until ${until}.`,
  }),
  CurrentlyBeingDeleted: () => ({ badge: "being removed", text: "Its removal was already under way." }),
  ScaleDownDisabledAnnotation: () => ({
    badge: "scale-down disabled",
    text: "It is annotated to stay.",
    remedy: `Take ${SCALE_DOWN_DISABLED} off the node.`,
  }),
  NotUnderutilized: utilizationWords,
  MinReplicasReached: ({ pod, settings }) => ({
    badge: `${pod} needs more replicas`,
    text: `${pod} belongs to a workload with fewer than ${settings.minReplicaCount} replicas.`,
    remedy: "Add replicas, or lower minReplicaCount.",
  }),
  NotReplicated: ({ pod, detail }) => ({
    badge: `${pod} needs safe-to-evict`,
    text: detail
      ? `${pod} is owned by a ${detail}, which the autoscaler does not trust to replace it.`
      : `${pod} has no controller, so nothing would replace it.`,
    remedy: `Run it from a Deployment, or annotate it ${SAFE_TO_EVICT}: "true".`,
  }),
  UnmovableKubeSystemPod: systemPodWords,
  NotSafeToEvictAnnotation: ({ pod }) => ({
    badge: `${pod} needs safe-to-evict`,
    text: `${pod} is annotated as not safe to evict.`,
    remedy: `Take ${SAFE_TO_EVICT} off it.`,
  }),
  LocalStorageRequested: ({ pod, detail }) => ({
    badge: `${pod} needs safe-to-evict`,
    text: `${pod} keeps its volume ${detail} on the node.`,
    remedy: `If the data may be lost, annotate it ${SAFE_LOCAL_VOLUMES}: ${detail}.`,
  }),
  NotEnoughPdb: ({ pod, detail }) => ({
    badge: `${pod} needs a looser budget`,
    text: `The budget ${bareName(detail)} allows no further disruption, so ${pod} may not be evicted.`,
    remedy: "Loosen the budget, or add replicas.",
  }),
  NoPlaceToMovePods: ({ pod, detail }) => ({
    badge: `${pod} needs room elsewhere`,
    text: detail
      ? `${pod} fits on no other node: ${detail.replaceAll("node(s) ", "")}.`
      : `No other node would be left for ${pod}.`,
    remedy: detail ? "Make room elsewhere, or relax the pod's rules." : undefined,
  }),
  NotUnneededLongEnough: timerWords,
  NotUnreadyLongEnough: timerWords,
  MinimalResourceLimitExceeded: ({ detail }) => ({
    badge: `cluster at its least ${detail}`,
    text: `It is unneeded, but the cluster would have less ${detail} than its floor.`,
    remedy: `Lower the first number of ${detail === "cpu" ? "coresTotal" : "memoryTotal"}.`,
  }),
};

function percent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}

export function nodeWords(verdict: NodeVerdict, settings: Settings): NodeWords {
  const { reason, unneeded, movedFrom, until, detail = "", utilization = { resource: "cpu", share: 0 } } = verdict;
  const pod = bareName(verdict.pod ?? "");
  const words = WORDS[reason]({
    pod,
    detail,
    unneeded,
    settings,
    until: until === undefined ? undefined : formatDuration(Math.ceil(until / 60) * 60),
    share: percent(utilization.share),
    resource: utilization.resource === "cpu" ? "CPU" : utilization.resource,
    threshold: percent(thresholdFor(utilization, settings)),
  });
  const before = [
    verdict.idleGpus && "Its GPUs are idle, so it would go but for a pod that needs none.",
    movedFrom && `${pod} would move here from ${movedFrom}.`,
  ];
  return { ...words, text: [...before, words.text].filter(Boolean).join(" ") };
}
