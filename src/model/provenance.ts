// What the reader knows of an object beyond its fields. It hangs on a symbol, so no text can forge or show it.
import type { Workload } from "./workloads.ts";

export interface Provenance {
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
