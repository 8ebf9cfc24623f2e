// What one round or pass came to, as facts.
import type { DisruptionReason } from "../../model/karpenter.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";
import type { Stay } from "./disruption/stay.ts";
import type { Launch } from "./launch.ts";
import type { PodError } from "./provisioning/pod-error.ts";

/** What a round leaves Pending. */
export interface Unplaced {
  /** Like pods share their errors. */
  failed: ReadonlyMap<ClusterPod, readonly PodError[]>;
  /** Karpenter expects these to fit on a node that is there, so it launches nothing for them. */
  expected: ReadonlyMap<ClusterPod, ClusterNode>;
}

export interface RoundReport extends Unplaced {
  /** Simulated seconds. */
  time: number;
  /** How many events there were before it. */
  position: number;
  launches: readonly Launch[];
  disrupted?: { reason: DisruptionReason; nodes: readonly ClusterNode[] };
  expired?: readonly ClusterNode[];
  kept: ReadonlyMap<ClusterNode, Stay>;
}
