// What a kustomization says of the objects beside it: its inline patches, replica counts and namespace.
import type { Path } from "../../model/field.ts";
import { isKind, KINDS } from "../../model/kinds.ts";
import { listOf } from "../../model/phrase.ts";
import { type Candidate, type Foreign, noteAt } from "../reading/candidate.ts";
import type { ObjectSource } from "../reading/object-source.ts";
import { type Fields, isFields, valueAt, withValueAt } from "../text/value.ts";
import { hasTemplate } from "./incomplete.ts";
import { applyJsonPatch, isJsonPatch } from "./json-patch.ts";
import { isLonePatch } from "./partial-workload.ts";
import { applyLoneJsonPatch, assumeBase, type PatchContext } from "./patches.ts";
import { mergeInto } from "./strategic-merge.ts";
import { readStringBlock } from "./string-block.ts";

/** These change labels, names or fields, and so may change where pods land. */
const NOT_APPLIED = ["commonLabels", "labels", "components", "replacements", "transformers", "helmCharts"];

export function isKustomization({ kind, value }: Foreign): boolean {
  return (
    /^(?:Kustomization|Component)$/.test(kind) &&
    String(value.apiVersion ?? "kustomize.config.").startsWith("kustomize.config.")
  );
}

function itemsOf(value: Fields, key: string): [item: unknown, path: Path][] {
  const items = value[key];
  return Array.isArray(items) ? items.map((item, index) => [item, [key, index]]) : [];
}

/** kustomize takes a name as a regular expression. Here `.*` and `|` are understood. */
function isNamed(name: unknown, pattern: unknown): boolean {
  const matches = (choice: string): boolean => {
    const [head = "", tail] = choice.split(".*");
    return tail === undefined ? name === head : String(name).startsWith(head) && String(name).endsWith(tail);
  };
  return (
    pattern === undefined ||
    String(pattern)
      .replace(/[()^$]/g, "")
      .split("|")
      .some(matches)
  );
}

function isTarget({ value }: Candidate, target: Fields): boolean {
  const labels = String(target.labelSelector ?? "")
    .split(",")
    .filter(Boolean);
  const hasLabel = (pair: string): boolean => {
    const [key = "", wanted] = pair.trim().split(/==?/);
    const found = valueAt(value, ["metadata", "labels", key]);
    return wanted === undefined ? found !== undefined : found === wanted;
  };
  return (
    isNamed(value.kind, target.kind) &&
    isNamed(valueAt(value, ["metadata", "name"]), target.name) &&
    labels.every(hasLabel)
  );
}

function applyInline(text: string, target: unknown, outer: ObjectSource, context: PatchContext): void {
  const { candidates, problems } = context;
  const block = readStringBlock(text, outer, "app", problems);
  if (!block) return;
  const { value, source } = block;
  const wanted = isFields(target)
    ? target
    : { kind: valueAt(value, ["kind"]), name: valueAt(value, ["metadata", "name"]) };
  const bases = candidates.filter((each) => KINDS[each.kind].plural && isTarget(each, wanted));
  const anonymous = withValueAt(value, ["metadata", "name"], undefined);
  for (const base of bases) {
    if (isJsonPatch(value)) problems.push(...applyJsonPatch(base, value, source, { isBaseAssumed: false }));
    else if (isFields(value)) mergeInto(base, anonymous, source);
  }
  if (bases.length > 0) return;
  const kind = String(wanted.kind);
  const lone =
    isKind(kind) && isFields(value) ? { kind, value, source: { ...source, readOnly: true, parts: [] } } : undefined;
  if (lone && isLonePatch(lone)) {
    assumeBase(lone, "This is a patch without its base", context);
    candidates.push(lone);
  } else if (isJsonPatch(value) && isKind(kind) && hasTemplate({ kind }) && !candidates.some(hasTemplate))
    applyLoneJsonPatch({ operations: value, source }, context);
  else
    problems.push(
      noteAt(outer, "warning", "patch-left-out", "This patch's target is not in the text, so it is not applied."),
    );
}

export function applyKustomization({ value, source }: Foreign, context: PatchContext): void {
  const { candidates, problems } = context;
  const at = (path: Path): ObjectSource => ({ document: source.document, path: [...source.path, ...path] });
  for (const [item, path] of ["patchesStrategicMerge", "patches", "patchesJson6902"].flatMap((key) =>
    itemsOf(value, key),
  )) {
    const [text, place] = isFields(item) ? [item.patch, [...path, "patch"]] : [item, path];
    if (typeof text === "string" && text.includes(":"))
      applyInline(text, valueAt(item, ["target"]), at(place), context);
  }
  for (const [item, path] of itemsOf(value, "replicas"))
    for (const base of candidates.filter(
      (each) => hasTemplate(each) && isTarget(each, { name: valueAt(item, ["name"]) }),
    ))
      mergeInto(base, valueAt(item, ["count"]), at([...path, "count"]), ["spec", "replicas"]);
  for (const base of value.namespace ? candidates.filter(({ kind }) => KINDS[kind].scope === "namespace") : [])
    mergeInto(base, value.namespace, at(["namespace"]), ["metadata", "namespace"]);
  const skipped = NOT_APPLIED.filter((key) => value[key]);
  const read = "Of a kustomization, its inline patches, replicas and namespace are applied to the objects beside it.";
  const rest = `The files that it names are not fetched${skipped.length > 0 ? `, and ${listOf(skipped)} not applied` : ""}: kubectl kustomize gives the whole.`;
  problems.push(
    noteAt(
      source,
      skipped.length > 0 ? "warning" : "info",
      skipped.length > 0 ? "patch-left-out" : "patch",
      `${read} ${rest}`,
    ),
  );
}
