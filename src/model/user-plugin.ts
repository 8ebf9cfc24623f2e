import type { Labels, PodSpec, Taint } from "./pod.ts";

/** A pod as the scheduler gets it, after admission. Fields that the engine does not read are there as written. */
export interface PluginPod {
  apiVersion: "v1";
  kind: "Pod";
  metadata: { name: string; namespace: string; labels: Labels; annotations: Labels };
  spec: PodSpec;
}

/** A node at the moment of the decision. A listed Node also has its other fields, as written. */
export interface PluginNode {
  apiVersion: "v1";
  kind: "Node";
  metadata: { name: string; labels: Labels; annotations: Labels };
  spec: { taints: readonly Taint[]; unschedulable: boolean };
  status: { allocatable: Record<string, string>; capacity: Record<string, string> };
}

/**
 * A scheduler plugin of your own. It runs in every profile, after the built-in ones. Explaining a decision calls it
 * again, so it must give the same answer for the same pod and node. Both are frozen.
 */
export interface UserPlugin {
  name: string;
  /** 1 if left out. */
  weight?: number;
  /** A reason rejects the node. It is asked about every node, also those that other plugins reject. */
  filter?(pod: PluginPod, node: PluginNode): string | undefined;
  /** From 0 to 100, with any fraction cut off. It is asked only when several nodes are feasible. */
  score?(pod: PluginPod, node: PluginNode): number;
}
