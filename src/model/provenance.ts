// What the reader knows of an object beyond its fields. It hangs on a symbol, so no text can forge or show it.
import type { Workload } from "./workloads.ts";

/** Where a claim's name has its pod's. No name can hold it. */
export const POD_NAME_MARK = "*";

/** For a StatefulSet that stands for pods which their owner runs itself: how those differ from one another. */
export interface PodSet {
  /** What comes before a pod's ordinal. Absent where names are generated. */
  prefix: string | undefined;
  /** The ordinals to use first, and where to go on after those. */
  ordinals: readonly number[];
  firstSpare: number;
  /** One for each claim template. */
  claimNames: readonly string[];
  /** The labels that hold the pod's name, and those that say `primary` or `replica`. */
  nameLabels: readonly string[];
  roleLabels?: readonly string[];
  /** Listed pods are up to date, whatever the template says. */
  asFound: boolean;
}

export interface Provenance {
  podSet?: PodSet;
  /** A node or pod of the cluster that the text changes. */
  edited?: true;
  /** The cluster's own version of a workload that the text replaces, and whether the pod templates differ. */
  replaces?: { stored: Workload; rolls: boolean };
}

const PROVENANCE = Symbol("provenance");
const NONE: Provenance = {};

export function provenanceOf(object: object): Provenance {
  return (object as { [PROVENANCE]?: Provenance })[PROVENANCE] ?? NONE;
}

export function withProvenance<Object extends object>(object: Object, more: Provenance): Object {
  return { ...object, [PROVENANCE]: { ...provenanceOf(object), ...more } };
}
