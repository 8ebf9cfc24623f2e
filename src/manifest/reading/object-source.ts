// From a path in an object to the characters that it is written with.
import type { Path } from "../../model/field.ts";
import { LEGACY_AFFINITY } from "../schema/annotations.ts";
import type { Document } from "../text/documents.ts";
import { type Embedded, embeddedIn } from "../text/embedded.ts";
import type { Span } from "../text/lines.ts";
import { type Region, regionOf } from "../text/region.ts";
import { descend, isCollection, resolved, type SyntaxNode, syntaxOf } from "../text/syntax.ts";
import { startsWith, valueAt } from "../text/value.ts";

/** Where an object is written. */
export interface ObjectSource {
  document: Document;
  /** From the document's root to what is written: empty, or into a List. */
  path: Path;
  /** For a fragment: where it sits in the Deployment that is assumed around it. */
  mount?: Path;
  /** The pod or template whose affinity is read from the old annotation. */
  annotated?: Path;
  /** Fields that are written elsewhere, as in a patch or a chart's values. Each has its `mount`, and later ones win. */
  parts?: readonly ObjectSource[];
  /** What is written here does not have the field's shape, so it takes no edits. */
  readOnly?: boolean;
  region?: Region;
}

/** The place that a field of the object is written in. */
export function partFor(source: ObjectSource, path: Path): ObjectSource {
  return source.parts?.findLast(({ mount = [] }) => startsWith(path, mount)) ?? source;
}

/** A path within what is written, and from there into the annotation's JSON. */
export interface Address {
  path: Path;
  inner?: Path;
}

function writtenValue({ document, path }: ObjectSource): unknown {
  return valueAt(document.value, path);
}

function unmounted({ mount = [] }: ObjectSource, path: Path): Path | undefined {
  return startsWith(path, mount) ? path.slice(mount.length) : undefined;
}

export function annotationPath(pod: Path): Path {
  return [...pod, "metadata", "annotations", LEGACY_AFFINITY];
}

/** Undefined for a field outside a fragment. */
export function addressOf(source: ObjectSource, path: Path): Address | undefined {
  const written = unmounted(source, path);
  if (source.annotated) {
    const affinity = [...source.annotated, "spec", "affinity"];
    // A section that is written as a field wins over the annotation's.
    const section = unmounted(source, path.slice(0, affinity.length + 1));
    const annotation = unmounted(source, annotationPath(source.annotated));
    if (annotation && startsWith(path, affinity) && !(section && valueAt(writtenValue(source), section)))
      return { path: annotation, inner: path.slice(affinity.length) };
  }
  return written && { path: written };
}

/** What the text holds at a path of the object, before anything is assumed. */
export function writtenAt(source: ObjectSource, path: Path): unknown {
  const address = addressOf(source, path);
  const value = address && valueAt(writtenValue(source), address.path);
  return address?.inner && typeof value === "string" ? valueAt(JSON.parse(value), address.inner) : value;
}

export function regionFor(source: ObjectSource): Region {
  source.region ??= regionOf(source.document, source.path);
  return source.region;
}

export function embeddedAt(text: string, syntax: SyntaxNode, path: Path): Embedded | undefined {
  const node = resolved(descend(syntax, path).at(-1)?.member.value ?? syntax);
  return node.kind === "scalar" ? embeddedIn(text, node) : undefined;
}

export interface FoundSyntax {
  /** The key and the value. */
  field: Span;
  /** What to underline: a value that fits on its line, else its key. */
  mark: Span;
  key: Span;
  /** False when only a field above the one asked for is written. */
  exact: boolean;
}

function findIn(syntax: SyntaxNode, path: Path, place: (offset: number) => number): FoundSyntax {
  const steps = descend(syntax, path);
  const member = steps.at(-1)?.member;
  const value = member?.value ?? syntax;
  const named = typeof member?.key === "string" ? member : undefined;
  const head = named ?? (isCollection(value) && value.kind === "mapping" ? value.members[0] : undefined);
  const span = (start: number, end: number): Span => ({ start: place(start), end: place(end) });
  const key = head ? span(head.start, head.keyEnd) : span(value.start, value.end);
  const isShort = value.kind === "scalar" && value.style !== "block" && value.end > value.start;
  return {
    field: span(named?.start ?? value.start, value.end),
    mark: isShort ? span(value.start, value.end) : key,
    key,
    exact: steps.length === path.length,
  };
}

export function find(whole: ObjectSource, path: Path): FoundSyntax {
  const source = partFor(whole, path);
  const region = regionFor(source);
  const address = addressOf(source, path);
  const outer = [...region.path, ...(address?.path ?? [])];
  const embedded = address?.inner && embeddedAt(region.text, region.syntax, outer);
  if (address?.inner && embedded)
    return findIn(syntaxOf(embedded.text), address.inner, (offset) => region.start + embedded.outerOffset(offset));
  const found = findIn(region.syntax, outer, (offset) => region.start + offset);
  return address ? found : { ...found, exact: false };
}
