import type { FieldRef, Path } from "../../model/field.ts";
import type { Labels, PodSpec } from "../../model/pod.ts";
import type { Selector } from "../../model/selector.ts";
import type { NodeState } from "../../model/timeline.ts";

/** The pods and nodes at one point of a run, for analyses to read. */
export interface ClusterState {
  nodes: NodeState[];
  pods: PodState[];
  namespaces: ReadonlyMap<string, Labels>;
}

export interface PodState {
  /** Its index in the timeline. */
  index: number;
  /** `namespace/name`. */
  key: string;
  node: string | null;
  /** Its index in the timeline's workloads. */
  workload: number;
  revision: number;
  terminating: boolean;
  /** The pod spec that it was made from. */
  source: FieldRef;
  /** Replicas of one revision share this object. */
  template: TemplateState;
}

export interface TemplateState {
  namespace: string;
  labels: Labels;
  /** As the API server would store it. */
  spec: PodSpec;
  /** Its pod affinity terms and spread constraints, with `matchLabelKeys` merged in. */
  rules: readonly PodSelectingRule[];
}

/** A rule that selects other pods. */
export interface PodSelectingRule {
  /** From the pod spec to the rule's entry in its list. */
  path: Path;
  topologyKey: string;
  selector: Selector;
  covers(namespace: string): boolean;
}
