// Adds and removes whole documents.
import type { TextEdit } from "../../model/diagnostic.ts";
import type { Document } from "./documents.ts";
import { lineBreakOf } from "./lines.ts";
import { hang, mannerOf, renderBlock, renderFlow } from "./render.ts";
import { LONGEST_TYPED } from "./scan.ts";
import { setAt } from "./splice.ts";
import { syntaxOf } from "./syntax.ts";
import { valueAt } from "./value.ts";

/** A text that is one JSON List stays valid JSON. */
function appendToList({ start, text }: Document, count: number, objects: readonly object[]): TextEdit {
  const piece = { text, syntax: syntaxOf(text), manner: mannerOf(text, true) };
  const edits = objects.map((object) => setAt(piece, ["items", count], object));
  const at = start + edits[0]!.start;
  return { start: at, end: at, insert: edits.map(({ insert }) => insert).join("") };
}

/** After `last`, the text's last document, and so inside its Markdown fence if it has one. */
export function appendDocument(whole: string, last: Document | undefined, objects: readonly object[]): TextEdit {
  const items = valueAt(last?.value, ["items"]);
  const isJsonList = last?.isJson && valueAt(last.value, ["kind"]) === "List" && last.text.length <= LONGEST_TYPED;
  if (isJsonList && Array.isArray(items) && items.length > 0) return appendToList(last, items.length, objects);

  const manner = {
    ...mannerOf(last?.text.slice(0, LONGEST_TYPED) ?? "", last?.isJson ?? false),
    lineBreak: lineBreakOf(whole),
  };
  const rendered = objects.map((object) =>
    manner.isJson ? renderFlow(object, manner, "") : hang(renderBlock(object, manner), "", manner),
  );
  const end = last ? last.start + last.text.length : whole.length;
  const lines = rendered.flatMap((object, index) => (last || index > 0 ? ["---", object] : [object]));
  const opening = end === 0 || whole[end - 1] === "\n" ? "" : manner.lineBreak;
  return { start: end, end, insert: opening + lines.join(manner.lineBreak) + manner.lineBreak };
}

/** With one of the `---` lines beside it. */
export function removeDocument(whole: string, { start, text }: Pick<Document, "start" | "text">): TextEdit {
  const end = start + text.length;
  const before = /(?<=^|\n)---\s*$/.exec(whole.slice(Math.max(0, start - 20), start))?.[0];
  if (before) return { start: start - before.length, end, insert: "" };
  const after = /^\s*---[ \t]*(?:\r?\n|$)/.exec(whole.slice(end, end + 20))?.[0];
  const keepsBreak = !after && /^\r?\n/.test(text);
  return { start, end: end + (after?.length ?? 0), insert: keepsBreak ? lineBreakOf(whole) : "" };
}
