// Carries out changes to one written object, for `patch` and for the fixes of diagnostics.

import type { TextEdit } from "../../model/diagnostic.ts";
import type { Path } from "../../model/field.ts";
import {
  type Address,
  addressOf,
  embeddedAt,
  type ObjectSource,
  partFor,
  regionFor,
} from "../reading/object-source.ts";
import type { Rewrite } from "../schema/schema.ts";
import { type Draft, redraft } from "../text/draft.ts";
import { columnOf, lineEnd } from "../text/lines.ts";
import { mannerOf, Verbatim } from "../text/render.ts";
import { insertAt, type Piece, quoteAt, removeAt, renameAt, setAt } from "../text/splice.ts";
import { descend, isCollection, nodesIn, type SyntaxNode, syntaxOf } from "../text/syntax.ts";
import { startsWith, withValueAt } from "../text/value.ts";

export type Patched = { edits: TextEdit[]; note?: string } | { refusal: string };

type Splice = (piece: Piece, path: Path) => TextEdit | undefined;

export function carried({ text, syntax }: Piece, path: Path, value: unknown): unknown {
  const node = descend(syntax, path).at(-1)?.member.value ?? syntax;
  if (!isCollection(node) || node.flow) return value;
  if ([...nodesIn(node)].some((inner) => inner.kind === "alias" || inner.anchor !== undefined)) return value;
  return new Verbatim(text.slice(node.start, lineEnd(text, node.end)), columnOf(text, node.start), value);
}

/** The anchors that an edit changes, and those that it would take away from under an alias. */
function anchorsUnder(syntax: SyntaxNode, edit: TextEdit, path: Path): { changed: string[]; lost: string[] } {
  const [changed, lost] = [new Set<string>(), new Set<string>()];
  const passed = new Set<SyntaxNode>(descend(syntax, path).flatMap(({ parent, member }) => [parent, member.value]));
  for (const node of nodesIn(syntax)) {
    if (node.kind !== "alias" || !node.target || (node.start >= edit.start && node.end <= edit.end)) continue;
    const { start, end } = node.target;
    const swallowed = edit.start < start && edit.end >= end && !edit.insert.startsWith(` &${node.name}`);
    if (swallowed) lost.add(node.name);
    else if (passed.has(node.target) || (start <= edit.start && edit.start < end)) changed.add(node.name);
  }
  return { changed: [...changed], lost: [...lost] };
}

function spliceAt(piece: Piece, { path, inner }: Address, splice: Splice): TextEdit | undefined {
  if (!inner) return splice(piece, path);
  const embedded = embeddedAt(piece.text, piece.syntax, path);
  if (!embedded) return undefined;
  const { text } = embedded;
  const edit = splice({ text, syntax: syntaxOf(text), manner: mannerOf(text, true) }, inner);
  return edit && embedded.outerEdit(edit);
}

function pathsOf(step: Rewrite): Path[] {
  if ("move" in step) return [step.move, step.to];
  if ("set" in step) return [step.set];
  if ("remove" in step) return [step.remove];
  return ["quote" in step ? step.quote : step.rename];
}

/** Paths are the object's. Each rewrite sees the result of those before it. */
export function rewrite(whole: ObjectSource, rewrites: readonly Rewrite[]): Patched {
  const [source = whole, other] = new Set(rewrites.flatMap(pathsOf).map((path) => partFor(whole, path)));
  if (other) return { refusal: "These fields are written in different places. Change them in the text." };
  if (source.readOnly) return { refusal: "That field is assumed from what is written here. Change it in the text." };
  const region = regionFor(source);
  const manner = mannerOf(region.text, region.isJson);
  let draft: Draft = { text: region.text, edits: [] };
  const shared = new Set<string>();
  let refusal: string | undefined;

  const piece = (): Piece => ({
    text: draft.text,
    syntax: draft.edits.length > 0 ? syntaxOf(draft.text) : region.syntax,
    manner,
  });
  function addressIn(path: Path): Address | undefined {
    const address = addressOf(source, path);
    return address && { ...address, path: [...region.path, ...address.path] };
  }
  function apply(path: Path, splice: Splice): void {
    const address = addressIn(path);
    if (!address) refusal ??= "That field is not part of this fragment.";
    if (!address || refusal) return;
    const current = piece();
    const edit = spliceAt(current, address, splice);
    if (!edit) return;
    const { changed, lost } = anchorsUnder(current.syntax, edit, address.path);
    if (lost.length > 0) refusal = `This would remove &${lost[0]}, which *${lost[0]} refers to. Change it in the text.`;
    for (const name of changed) shared.add(`*${name}`);
    draft = redraft(draft, [edit]);
  }

  for (const step of rewrites) {
    if ("set" in step) apply(step.set, (at, path) => setAt(at, path, step.value));
    else if ("remove" in step) apply(step.remove, removeAt);
    else if ("quote" in step) apply(step.quote, quoteAt);
    else if ("rename" in step) apply(step.rename, (at, path) => renameAt(at, path, step.key));
    else {
      const from = addressIn(step.move);
      const value = from && !from.inner ? carried(piece(), from.path, step.value) : step.value;
      const [outer, inner] = step.to.length < step.move.length ? [step.to, step.move] : [step.move, step.to];
      const isNested = inner.length > outer.length && startsWith(inner, outer);
      if (isNested)
        apply(outer, (at, path) => setAt(at, path, withValueAt(undefined, step.to.slice(outer.length), value)));
      else {
        apply(step.move, removeAt);
        apply(step.to, (at, path) => insertAt(at, path, value));
      }
    }
  }
  if (refusal) return { refusal };
  const edits = draft.edits.map(({ start, end, insert }) => ({
    start: region.start + start,
    end: region.start + end,
    insert,
  }));
  if (shared.size === 0) return { edits };
  return { edits, note: `This value is shared, so every use of ${[...shared].join(" and ")} changes with it.` };
}
