import type { TextEdit } from "../../model/diagnostic.ts";
import type { Path } from "../../model/field.ts";
import type { Candidate } from "../reading/candidate.ts";
import { annotationToRemove } from "../reading/legacy.ts";
import { regionFor, writtenAt } from "../reading/object-source.ts";
import type { Rewrite } from "../schema/schema.ts";
import { applyEdits } from "../text/draft.ts";
import { lineEnd } from "../text/lines.ts";
import { mannerOf, Verbatim } from "../text/render.ts";
import { setAt } from "../text/splice.ts";
import { syntaxOf } from "../text/syntax.ts";
import { isFields, valueAt, withValueAt } from "../text/value.ts";
import { carried, rewrite } from "./rewrite.ts";

function missingFrom(written: unknown, whole: unknown, path: Path): Rewrite[] {
  if (written == null) return whole == null ? [] : [{ set: path, value: whole }];
  if (!isFields(whole) || !isFields(written)) return [];
  return Object.keys(whole).flatMap((key) => missingFrom(written[key], whole[key], [...path, key]));
}

/** The fragment with what was assumed inside it, such as its container, and with its comments. */
function filledIn({ source, value }: Candidate, mount: Path): unknown {
  const region = regionFor(source);
  const inner = valueAt(value, mount);
  const filled = rewrite(source, missingFrom(writtenAt(source, mount), inner, mount));
  if ("refusal" in filled) return inner;
  const edits = filled.edits.map((edit) => ({
    ...edit,
    start: edit.start - region.start,
    end: edit.end - region.start,
  }));
  const text = applyEdits(region.text, edits);
  return carried({ text, syntax: syntaxOf(text), manner: mannerOf(text, region.isJson) }, region.path, inner);
}

/** Replaces a fragment with the Deployment that was assumed around it. */
export function writeOut(fragment: Candidate): TextEdit {
  const { source, value } = fragment;
  const { mount = [], annotated } = source;
  const { start, text, syntax, isJson, path } = regionFor(source);
  // A whole Deployment of today would ignore the annotation, so its rules are written as the field.
  const inner = annotated ? undefined : filledIn(fragment, mount);
  const whole = annotated
    ? withValueAt(value, annotationToRemove(value, annotated), undefined)
    : withValueAt(value, mount, inner);
  const edit = setAt({ text, syntax, manner: mannerOf(text, isJson) }, path, whole);
  const end = inner instanceof Verbatim ? lineEnd(text, edit.end) : edit.end;
  return { start: start + edit.start, end: start + end, insert: edit.insert };
}
