// Finds the base of each kustomize patch: in the text, in the imported cluster, or else assumed.
import { KINDS, type Kind } from "../../model/kinds.ts";
import { type Candidate, candidateId, isDeletion, type LocatedProblem, noteAt, POD } from "../reading/candidate.ts";
import { describeAssumed } from "../reading/fragment.ts";
import type { ObjectSource } from "../reading/object-source.ts";
import { type Fields, isFields, valueAt, withValueAt } from "../text/value.ts";
import { hasTemplate, mayBePatch } from "./incomplete.ts";
import { applyJsonPatch } from "./json-patch.ts";
import { complete, isLonePatch } from "./partial-workload.ts";
import { mergeInto } from "./strategic-merge.ts";

export interface JsonPatch {
  operations: Fields[];
  source: ObjectSource;
}

export interface PatchContext {
  candidates: Candidate[];
  problems: LocatedProblem[];
  /** The imported cluster's objects of that kind and name. */
  imported(kind: Kind, name: string): Fields[];
  freeName(name: string): string;
}

function metadataOf(value: unknown, key: string): unknown {
  return valueAt(value, ["metadata", key]);
}

/** The one of the patch's namespace. Where either names none, the only one of its name will do. */
function baseAmong<Base>(bases: readonly Base[], patch: Fields, fieldsOf: (base: Base) => Fields): Base | undefined {
  const wanted = metadataOf(patch, "namespace");
  const namespaceOf = (base: Base): unknown => metadataOf(fieldsOf(base), "namespace");
  const exact = bases.findLast((base) => (namespaceOf(base) ?? "default") === (wanted ?? "default"));
  const loose = bases.filter((base) => wanted === undefined || namespaceOf(base) === undefined);
  return exact ?? (loose.length === 1 ? loose[0] : undefined);
}

export function assumeBase(candidate: Candidate, what: string, { problems, freeName }: PatchContext): void {
  complete(candidate, freeName);
  candidate.source = { ...candidate.source, mount: [] };
  const message = `${what}, so the rest of the ${candidate.kind} is assumed: ${describeAssumed(candidate.value)}.`;
  problems.push(noteAt(candidate.source, "info", "assumed-deployment", message));
}

export function applyStrategicPatches(context: PatchContext): void {
  const { candidates, problems } = context;
  const patches = new Set(candidates.filter(mayBePatch));
  if (patches.size === 0) return;
  const nameOf = ({ kind, value }: Candidate): string => `${kind}/${String(metadataOf(value, "name"))}`;
  const whole = new Map<string, Candidate[]>();
  const keep = (candidate: Candidate): unknown =>
    whole.set(nameOf(candidate), [...(whole.get(nameOf(candidate)) ?? []), candidate]);
  for (const candidate of candidates) if (!patches.has(candidate) && !isDeletion(candidate)) keep(candidate);
  const merged = new Set<Candidate>();
  const lone: Candidate[] = [];
  for (const patch of patches) {
    const { kind, value, source } = patch;
    const base = baseAmong(whole.get(nameOf(patch)) ?? [], value, (each) => each.value);
    const imported = base
      ? undefined
      : baseAmong(context.imported(kind, String(metadataOf(value, "name"))), value, (each) => each);
    if (base) merged.add(patch);
    else if (imported) patch.value = withValueAt(imported, ["status"], undefined) as Fields;
    else if (isLonePatch(patch)) lone.push(patch);
    if (!base) keep(patch);
    if (!base && !imported) continue;
    mergeInto(base ?? patch, value, source);
    const message = `This is a patch, so it is laid over ${imported ? "the cluster's " : ""}${candidateId(base ?? patch)}.`;
    problems.push(noteAt(source, "info", "patch", message));
  }
  for (const patch of lone) assumeBase(patch, "This is a patch without its base", context);
  for (const patch of merged) candidates.splice(candidates.indexOf(patch), 1);
}

/** A JSON patch names no object. It goes to the workload above it, or to the first. */
export function applyLoneJsonPatch({ operations, source }: JsonPatch, context: PatchContext): void {
  const { candidates, problems } = context;
  const workloads = candidates.filter((each) => hasTemplate(each) && !isDeletion(each));
  const base = workloads.findLast((each) => each.source.document.start < source.document.start) ?? workloads[0];
  if (base) {
    const doubt =
      workloads.length > 1 ? " It names no target, and there are other workloads: put it right after its own." : "";
    const message = `This is a JSON patch, so it is applied to ${candidateId(base)}.${doubt}`;
    problems.push(noteAt(source, doubt ? "warning" : "info", "patch", message));
    problems.push(...applyJsonPatch(base, operations, source, { isBaseAssumed: base.source.mount !== undefined }));
    return;
  }
  const value = withValueAt({ apiVersion: KINDS.Deployment.apiVersion, kind: "Deployment" }, POD, {}) as Fields;
  const assumed: Candidate = { kind: "Deployment", value, source: { ...source, readOnly: true } };
  problems.push(...applyJsonPatch(assumed, operations, source, { isBaseAssumed: true }));
  if (isFields(assumed.value)) assumeBase(assumed, "This is a JSON patch without its base", context);
  candidates.push(assumed);
}
