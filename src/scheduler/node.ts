import type { FieldRef } from "../model/field.ts";
import type { Labels } from "../model/pod.ts";
import type { Amounts } from "../model/quantity.ts";
import { labelOf } from "../model/selector.ts";
import type { NodeState } from "../model/timeline.ts";
import { BETA_REGION, BETA_ZONE, REGION, ZONE } from "../model/well-known.ts";
import type { PodTemplate } from "./pod.ts";

export interface NodeInfo {
  /** Its place in the order of arrival. */
  index: number;
  /** Its place in the snapshot's columns, while it is in the snapshot. */
  slot: number;
  state: NodeState;
  allocatable: Amounts;
  /** Bytes, by image name. */
  images: ReadonlyMap<string, number>;
  /** What a listed Node declares. Any other runs the release's own kubelet, which declares all. */
  features: readonly string[] | undefined;
  /** How many volumes it can attach, by CSI driver. */
  volumeLimits?: ReadonlyMap<string, { count: number; source: FieldRef }>;
  pods: PodInfo[];
}

export function zoneOf(labels: Labels): string | undefined {
  return labelOf(labels, BETA_ZONE) ?? labelOf(labels, ZONE);
}

export function regionOf(labels: Labels): string | undefined {
  return labelOf(labels, BETA_REGION) ?? labelOf(labels, REGION);
}

/** Empty for a node that has neither region nor zone. */
export function zoneKeyOf(labels: Labels): string {
  const [region = "", zone = ""] = [regionOf(labels), zoneOf(labels)];
  return region || zone ? `${region}:${zone}` : "";
}

export interface PodInfo {
  /** `namespace/name`. */
  key: string;
  template: PodTemplate;
  /** The pod spec that it was made from. */
  source: FieldRef;
  node: NodeInfo | undefined;
  terminating: boolean;
  /** In seconds; preemption spares the pods that have run longest. */
  startTime: number;
  nominatedNodeName: string | undefined;
}
