import type { Path } from "../model/field.ts";
import type { Document } from "./text/documents.ts";
import type { Span } from "./text/lines.ts";
import { type Region, regionOf } from "./text/region.ts";
import { descend } from "./text/syntax.ts";

/** Where an object is written. */
export interface Source {
  document: Document;
  /** From the document's root to the object: empty, or into a List. */
  path: Path;
  region?: Region;
}

export interface Found extends Span {
  /** False when only a field above the one asked for is written. */
  exact: boolean;
}

export function find(source: Source, path: Path): Found {
  source.region ??= regionOf(source.document, source.path);
  const { region } = source;
  const full = [...region.path, ...path];
  const steps = descend(region.syntax, full);
  const member = steps.at(-1)?.member;
  const value = member?.value ?? region.syntax;
  const start = typeof member?.key === "string" ? member.start : value.start;
  return { start: region.start + start, end: region.start + value.end, exact: steps.length === full.length };
}
