// What the reader knows of an object beyond its fields. It hangs on a symbol, so no text can forge or show it.
import type { FieldRef, ObjectId, Path } from "./field-ref.ts";
import type { PodsRow } from "./kinds.ts";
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
  /** The labels that hold the pod's name. */
  nameLabels: readonly string[];
}

/** Where a resource says a part of what its operator makes. */
export interface FieldOrigin {
  at: Path;
  field: FieldRef;
  /** The part only follows from the field, so no edit of it can be written there. */
  isFixed?: boolean;
  /** What the operator takes the field for while it is left out. */
  assumed?: unknown;
}

export interface Provenance {
  /** For what an operator makes: its resource, and the links to it, shortest first. */
  madeBy?: { resource: ObjectId; links: readonly FieldOrigin[] };
  /** It is the cluster's own copy of that. */
  isListed?: boolean;
  /** For a workload that no cluster has: the kind that really owns its pods. */
  standsFor?: { kind: string; row: PodsRow };
  /** Its listed pods are up to date, whatever its template says. */
  isAsFound?: boolean;
  podSet?: PodSet;
  /** A node or pod of the cluster that the text changes. */
  edited?: true;
  /** For an Argo Rollout: the shares that must be up before old pods go, and its rule against their nodes. */
  rollout?: { shares?: readonly number[]; apartFromStable?: { weight?: number } };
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

/** The kind that its pods, or their ReplicaSets, name as their owner. */
export function ownerKindOf(object: Workload): string {
  return provenanceOf(object).standsFor?.kind ?? object.kind;
}

/** The links that lead towards a field of a made object, outermost first. */
export function linksTo(object: object, path: Path): FieldOrigin[] {
  return provenanceOf(object).madeBy?.links.filter(({ at }) => at.every((key, i) => path[i] === key)) ?? [];
}

/** Where an edit of a made object's field is to be written. Undefined if its resource has no such field. */
export function editableAs(object: object, path: Path): FieldRef | undefined {
  const link = linksTo(object, path).at(-1);
  if (!link || link.isFixed) return undefined;
  return { object: link.field.object, path: [...link.field.path, ...path.slice(link.at.length)] };
}

/** Worked out from a resource, as against listed. */
export function isMade(object: object): boolean {
  const { madeBy, isListed } = provenanceOf(object);
  return madeBy !== undefined && !isListed;
}
