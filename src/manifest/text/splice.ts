// Changes one value by replacing as few characters as it can.
import type { TextEdit } from "../../model/diagnostic.ts";
import type { Path } from "../../model/field.ts";
import { columnOf, indentAt, lineEnd, lineStart, nextLineStart, startsLine } from "./lines.ts";
import { hang, hasMembers, type Manner, renderBlock, renderFlow } from "./render.ts";
import {
  type Collection,
  descend,
  isCollection,
  type MemberInCollection,
  resolved,
  type SyntaxNode,
  skipTrivia,
  stepInto,
} from "./syntax.ts";
import { withValueAt } from "./value.ts";

export interface Piece {
  text: string;
  syntax: SyntaxNode;
  manner: Manner;
}

function replaceInline({ text, manner }: Piece, old: SyntaxNode, value: unknown): TextEdit {
  const { start, end } = old;
  const style = old.kind === "scalar" && typeof value === "string" ? old.style : undefined;
  if (style === "double") return { start, end, insert: JSON.stringify(value) };
  if (style === "single" && /^[ -&(-~]*$/.test(String(value))) return { start, end, insert: `'${value}'` };
  const spread = manner.isJson || text.slice(start, end).includes("\n");
  const insert = renderFlow(value, manner, spread && hasMembers(value) ? indentAt(text, start) : undefined);
  return { start, end, insert: start === end ? ` ${insert}` : insert };
}

function replace(piece: Piece, step: MemberInCollection | undefined, value: unknown): TextEdit {
  const { text, manner } = piece;
  const old = step?.member.value ?? piece.syntax;
  const wasBlock = isCollection(old) && !old.flow;
  const wasFlow = isCollection(old) && old.flow && old.members.length > 0;
  const isBlock = hasMembers(value) && !manner.isJson && !step?.parent.flow && !wasFlow;
  if (!step && isBlock)
    return { ...old, insert: hang(renderBlock(value, manner), " ".repeat(columnOf(text, old.start)), manner) };
  if (!step || !(isBlock || wasBlock) || step.parent.flow) return replaceInline(piece, old, value);

  const lines = renderBlock(
    step.parent.kind === "mapping" ? { [step.member.key === "spec" ? "spec" : "k"]: value } : [value],
    manner,
  );
  const indent = " ".repeat(columnOf(text, step.parent.start));
  let insert = hang(lines, indent, manner).replace(/^(\w+:|-)/, "");
  if (old.anchor !== undefined) {
    const below = isBlock && step.parent.kind === "sequence" ? `${manner.lineBreak}${indent} ` : "";
    insert = ` &${old.anchor}${below}${insert}`;
  }
  return { start: step.member.valueFrom, end: old.end, insert };
}

function insert({ text, manner }: Piece, parent: Collection, key: string | number, value: unknown): TextEdit {
  const last = parent.members.at(-1)!;
  if (!parent.flow) {
    const lines = renderBlock(parent.kind === "mapping" ? { [key]: value } : [value], manner);
    const at = lineEnd(text, last.value.end);
    return { start: at, end: at, insert: hang(["", ...lines], " ".repeat(columnOf(text, parent.start)), manner) };
  }
  const indent = startsLine(text, last.start) ? indentAt(text, last.start) : undefined;
  const space = manner.isJson && !/[:,] /.test(text.slice(parent.start, last.value.start + 1)) ? "" : " ";
  const label = parent.kind === "mapping" ? `${renderFlow(String(key), { ...manner, quotesAll: false })}:${space}` : "";
  const gap = indent === undefined ? space : manner.lineBreak + indent;
  return { start: last.value.end, end: last.value.end, insert: `,${gap}${label}${renderFlow(value, manner, indent)}` };
}

/** Makes missing parents. An index past the end of a list appends. */
export function setAt(piece: Piece, path: Path, value: unknown): TextEdit {
  const steps = descend(piece.syntax, path);
  const node = steps.at(-1)?.member.value ?? piece.syntax;
  const target = resolved(node);
  const [key, ...rest] = path.slice(steps.length);
  if (key === undefined) {
    const keepsAlias = node.kind === "alias" && target.kind === "scalar" && !hasMembers(value);
    return keepsAlias ? replaceInline(piece, target, value) : replace(piece, steps.at(-1), value);
  }
  const fits = target.kind === (typeof key === "number" ? "sequence" : "mapping");
  if (fits && target.members.length > 0) return insert(piece, target, key, withValueAt(undefined, rest, value));
  return replace(piece, steps.at(-1), withValueAt(undefined, [key, ...rest], value));
}

/** As `setAt`, except that an item already at that index of a list moves down. */
export function insertAt(piece: Piece, path: Path, value: unknown): TextEdit {
  const { text, manner } = piece;
  const step = descend(piece.syntax, path)[path.length - 1];
  if (step?.parent.kind !== "sequence") return setAt(piece, path, value);
  const { start } = step.member;
  if (!step.parent.flow) {
    const indent = " ".repeat(columnOf(text, start));
    return {
      start,
      end: start,
      insert: hang(renderBlock([value], manner), indent, manner) + manner.lineBreak + indent,
    };
  }
  const indent = startsLine(text, start) ? indentAt(text, start) : undefined;
  const gap = indent === undefined ? " " : manner.lineBreak + indent;
  return { start, end: start, insert: `${renderFlow(value, manner, indent)},${gap}` };
}

function removeFromFlow(text: string, { parent, member }: MemberInCollection): TextEdit {
  const index = parent.members.indexOf(member);
  const comma = skipTrivia(text, member.value.end);
  if (index < parent.members.length - 1)
    return { start: member.start, end: comma + 1 + text.slice(comma + 1).search(/\S/), insert: "" };
  const previousEnd = parent.members[index - 1]!.value.end;
  if (!text.slice(previousEnd, member.start).includes("#"))
    return { start: previousEnd, end: member.value.end, insert: "" };
  return { start: member.start, end: text[comma] === "," ? comma + 1 : member.value.end, insert: "" };
}

function removeFromBlock(text: string, { parent, member }: MemberInCollection): TextEdit {
  const next = parent.members[parent.members.indexOf(member) + 1];
  if (next && !startsLine(text, member.start)) return { start: member.start, end: next.start, insert: "" };
  return { start: lineStart(text, member.start), end: nextLineStart(text, member.value.end), insert: "" };
}

/** Undefined if the path is not written. */
export function removeAt(piece: Piece, path: Path): TextEdit | undefined {
  const steps = descend(piece.syntax, path);
  const step = steps.at(-1);
  if (!step || steps.length < path.length) return undefined;
  const { parent } = step;
  if (parent.members.length > 1) return (parent.flow ? removeFromFlow : removeFromBlock)(piece.text, step);
  const empty = parent.kind === "mapping" ? {} : [];
  const holder = steps.at(-2);
  return holder?.member.value === parent ? replace(piece, holder, empty) : replaceInline(piece, parent, empty);
}

export function renameAt({ syntax, manner }: Piece, path: Path, key: string): TextEdit | undefined {
  const parent = descend(syntax, path.slice(0, -1)).at(-1)?.member.value ?? syntax;
  const member = stepInto(parent, path.at(-1) ?? "")?.member;
  return (
    member && { start: member.start, end: member.keyEnd, insert: renderFlow(key, { ...manner, quotesAll: false }) }
  );
}

export function quoteAt({ syntax }: Piece, path: Path): TextEdit | undefined {
  const node = resolved(descend(syntax, path).at(-1)?.member.value ?? syntax);
  return node.kind === "scalar" ? { start: node.start, end: node.end, insert: JSON.stringify(node.value) } : undefined;
}
