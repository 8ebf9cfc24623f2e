import type { Path } from "../model/field.ts";
import type { Labels, PodSpec, TopologySpreadConstraint } from "../model/pod.ts";
import type { Amounts } from "../model/quantity.ts";
import type { Selector } from "../model/selector.ts";

/** What a selector sees of a pod. */
export interface Labelled {
  namespace: string;
  namespaceLabels: Labels;
  labels: Labels;
}

/** What indexes know a pod by. Whoever changes a template's labels works these out again. */
export interface Anchored {
  anchors: readonly string[];
  /** Equal for pods that no selector can tell apart. */
  labelsKey: string;
}

/** A set of pods, described so that it can be indexed. Queries with one key select the same pods. */
export interface PodQuery {
  key: string;
  /** A matching pod has, from each list, at least one anchor. */
  anchors: readonly (readonly string[])[];
  matches(pod: Labelled): boolean;
  skipsTerminating?: boolean;
}

export interface AffinityTerm {
  anti: boolean;
  required: boolean;
  /** 0 for a required term. */
  weight: number;
  topologyKey: string;
  selector: Selector;
  /** From the pod spec to the term's entry in its list. */
  path: Path;
  /** The pods it matches while its own pod is being scheduled. */
  incoming: PodQuery;
  /** The newcomers it matches once its own pod is on a node. */
  existing: PodQuery;
  covers(namespace: string, namespaceLabels: Labels): boolean;
  /** Equal for terms that have the same effect on newcomers. */
  key: string;
}

export interface SpreadConstraint extends Required<Omit<TopologySpreadConstraint, "labelSelector" | "matchLabelKeys">> {
  selector: Selector;
  query: PodQuery;
  /** Absent for a default constraint. */
  path?: Path;
}

export interface HostPort {
  port: number;
  protocol: string;
  ip: string;
  path: Path;
}

export interface ClaimUse {
  /** What the snapshot knows the claim by, which is mostly `namespace/name`. */
  key: string;
  name: string;
  /** From the pod spec to the volume. */
  path: Path;
}

/** A pod's spec after admission, compiled once and shared by its replicas. */
export interface PodTemplate extends Labelled, Anchored {
  annotations: Labels;
  spec: PodSpec;
  priority: number;
  requests: Amounts;
  /** What the pod counts for in the free-resources score once it is on a node. */
  nonZeroRequests: Amounts;
  /** The same while it is being scheduled, when pod-level requests are overlooked. */
  incomingNonZeroRequests: Amounts;
  hostPorts: readonly HostPort[];
  affinityTerms: readonly AffinityTerm[];
  spreadConstraints: readonly SpreadConstraint[];
  claims: readonly ClaimUse[];
  /** The selector of its ReplicaSet, ReplicationController or StatefulSet. */
  owner?: { kind: string; selector: Selector };
  /** Equal for templates with the same nodeSelector and node affinity. */
  nodeRulesKey: string;
  tolerationsKey: string;
}
