// The text that a link carries: what scheduling reads, and nothing else. Whatever is not known to be read is left out.

import { groupBy } from "../../model/collections.ts";
import { isError } from "../../model/diagnostic.ts";
import { idOf } from "../../model/field.ts";
import { isWorkload, type KubeObject, ofKind } from "../../model/objects.ts";
import { isMade } from "../../model/provenance.ts";
import { problemsOf, readDump } from "../dumps/dump.ts";
import { strip, stripBy } from "../dumps/strip.ts";
import type { Manifest } from "../manifest.ts";
import { type Declared, validated } from "../operators/declared.ts";
import { readManifest } from "../read.ts";
import { type Candidate, candidateId, type Foreign, isDeletion } from "../reading/candidate.ts";
import { gather } from "../reading/gather.ts";
import { bearingOf, standInFor } from "../reading/pod-bearing.ts";
import { LEGACY_AFFINITY } from "../schema/annotations.ts";
import { parseDocuments } from "../text/documents.ts";
import { hasMembers, renderDocuments } from "../text/render.ts";
import { type Fields, isFields, valueAt, withValueAt } from "../text/value.ts";

export interface Withheld {
  text: string;
  /** Names of fields and kinds, and of other things that went. Empty if nothing did. */
  leftOut: string[];
}

const LESSON = ["spec", "lesson"];
const REVISION = ["metadata", "annotations", "affinity-playground/revision"];

/** A line of YAML behind a `#`, as against a sentence. */
const COMMENTED_OUT = /(?:^|[ \t])#+[ \t]*(?:- [^\r\n]*[:=]|- -|"?[\w./-]+"?(?:=|:[ \t]*(?:["'[{]|\S*[ \t]*$)))/m;
const NOT_A_SEPARATOR = /^[ \t]*(?!#|(?:---|\.\.\.)[ \t]*(?:#|$))\S/m;

/** What `written` has and `kept` lacks, each under the name of its field. */
function lost(written: unknown, kept: unknown, field = ""): [field: string, value: unknown][] {
  if (written == null || (typeof written === "object" && !hasMembers(written))) return [];
  if (kept === undefined) return [[field, written]];
  if (Array.isArray(written) && Array.isArray(kept))
    return written.length === kept.length
      ? written.flatMap((item, index) => lost(item, kept[index], field))
      : [[field, written]];
  if (!isFields(written)) return [];
  const isKeyed = field === "annotations";
  return Object.keys(written).flatMap((key) => lost(written[key], valueAt(kept, [key]), isKeyed ? field : key));
}

export function withoutOldAnnotation<Kept>(object: Kept): Kept {
  return JSON.parse(JSON.stringify(object), (key, value: unknown) => (key === LEGACY_AFFINITY ? undefined : value));
}

function keptOf(candidate: Candidate | Declared): unknown {
  if ("operator" in candidate) return stripBy(candidate.operator.schema, candidate.value);
  const { kind, value } = candidate;
  if (isDeletion(candidate)) {
    const [name, namespace] = ["name", "namespace"].map((key) => valueAt(value, ["metadata", key]));
    return { apiVersion: value.apiVersion, kind: value.kind, metadata: { name, namespace }, $patch: value.$patch };
  }
  const kept = strip(value as unknown as KubeObject);
  // A lesson is written to be handed out, and its solutions are patches that no schema describes.
  return kind === "Scenario" && valueAt(value, LESSON) ? withValueAt(kept, LESSON, valueAt(value, LESSON)) : kept;
}

/** An `apply` step that changes only what is left out must still roll the pods, so such templates get a number. */
function numberRevisions(written: unknown, kept: unknown, seen: Map<string, number>): unknown {
  if (Array.isArray(kept)) return kept.map((item, index) => numberRevisions(valueAt(written, [index]), item, seen));
  if (!isFields(kept)) return kept;
  const entries = Object.entries(kept).map(([key, child]) => {
    const whole = valueAt(written, [key]);
    if (key !== "template" || !valueAt(child, ["spec", "containers"]))
      return [key, numberRevisions(whole, child, seen)];
    const gone = JSON.stringify(lost(whole, child).sort());
    if (gone === "[]") return [key, child];
    if (!seen.has(gone)) seen.set(gone, seen.size + 1);
    return [key, withValueAt(child, REVISION, String(seen.get(gone)))];
  });
  return Object.fromEntries(entries);
}

/** The workloads that were assumed for each fragment to be drawn to, by the fragment's id. */
function assumedBefore({ objects, isInText }: Manifest, dump: string | undefined): Map<string, KubeObject[]> {
  const imported = readDump(dump).indexOf;
  const before = new Map<string, KubeObject[]>();
  const assumed: KubeObject[] = [];
  for (const object of objects.filter(isWorkload)) {
    const id = idOf(object);
    if (isInText(id)) before.set(id, assumed.splice(0));
    else if (!imported.has(id) && !isMade(object)) assumed.push(object);
  }
  return before;
}

function standIns({ value }: Foreign): Fields[] {
  const may = bearingOf(value);
  const [name, namespace] = ["name", "namespace"].map((key) => valueAt(value, ["metadata", key]));
  return may
    ? [standInFor({ apiVersion: value.apiVersion, kind: value.kind, metadata: { name, namespace } }, may)]
    : [];
}

/**
 * A document that holds nothing else stays as it is written. Any other is written afresh from the objects that it
 * stands for. Undefined for a text with an error, in which what is read cannot be told from the rest.
 */
export function withhold(text: string, dump?: string): Withheld | undefined {
  const manifest = readManifest(text, { dump });
  if (manifest.diagnostics.some(isError)) return undefined;
  const { documents, remarks } = parseDocuments(text);
  const { candidates, declared, foreign } = gather(documents, { imported: () => readDump(dump).objects });
  // Validation drops nulls, which the rules for stripping do not expect.
  for (const candidate of candidates) if (!isDeletion(candidate)) problemsOf(candidate);
  validated(declared, []);
  const own = groupBy([...candidates, ...declared], ({ source }) => source.document);
  const others = groupBy(foreign, ({ source }) => source.document);
  const neighbours = assumedBefore(manifest, dump);
  const steps = ofKind(manifest.objects, "Scenario")[0]?.spec?.steps ?? [];
  const revisions = steps.some((step) => "apply" in step) ? new Map<string, number>() : undefined;
  const leftOut = new Set<string>();
  let isWhole = true;

  const pieces = documents.map((document) => {
    const [here = [], passedOver = []] = [own.get(document), others.get(document)];
    const end = document.start + document.text.length;
    const kept = here.map(keptOf);
    const { source } = here[0] ?? {};
    const isPlain = here.length === 1 && source?.path.length === 0 && !source.parts?.length && !source.readOnly;
    const gone = isPlain
      ? lost(document.value, valueAt(kept[0], source.mount ?? []))
      : here.flatMap(({ value }, index) => lost(value, kept[index]));
    // A key that is written twice hides its first value.
    const hasRemark = remarks.some(({ start }) => start >= document.start && start < end);
    const written = text.slice(document.start, end);
    if (isPlain && gone.length === 0 && !hasRemark && !COMMENTED_OUT.test(written)) return written;
    isWhole = false;
    if (/(?:^|\s)#/.test(written)) leftOut.add("comments");
    for (const name of [...gone.map(([field]) => field), ...passedOver.map(({ kind }) => kind)]) leftOut.add(name);
    if (here.length + passedOver.length === 0 || here.some((each) => each.source.readOnly))
      leftOut.add("the rest of Helm values and patches");
    const objects = here.flatMap((candidate, index) => {
      const numbered = revisions ? numberRevisions(candidate.value, kept[index], revisions) : kept[index];
      const object = candidate.source.annotated ? withoutOldAnnotation(numbered) : numbered;
      return [
        ...(neighbours.get(("operator" in candidate ? undefined : candidateId(candidate)) ?? "") ?? []),
        object as object,
      ];
    });
    return renderDocuments([...objects, ...passedOver.flatMap(standIns)]);
  });

  const gaps = [...documents, { start: text.length }].map(({ start }, index) => {
    const before = documents[index - 1];
    return text.slice(before ? before.start + before.text.length : 0, start);
  });
  if (gaps.some((gap) => NOT_A_SEPARATOR.test(gap) || COMMENTED_OUT.test(gap)))
    leftOut.add("text around the manifests");
  const joined = (): string =>
    pieces
      .filter(Boolean)
      .map((piece) => `${piece.replace(/^\s*\n/, "").trimEnd()}\n`)
      .join("---\n");
  return { text: isWhole && leftOut.size === 0 ? text : joined(), leftOut: [...leftOut] };
}
