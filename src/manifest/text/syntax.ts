// Where each value stands in a piece of YAML or JSON. Built only when a position is wanted.
import { COLLECTION_STYLE, EVENT_ID, type Event, getScalarValue, parseEvents, SCALAR_STYLE } from "js-yaml";
import type { Path } from "../../model/field.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Span } from "./lines.ts";

/** The span leaves out the anchor and the tag. */
interface Written extends Span {
  anchor?: string;
}

export interface Scalar extends Written {
  kind: "scalar";
  style: "plain" | "single" | "double" | "block";
  value: string;
}

export interface Alias extends Written {
  kind: "alias";
  name: string;
  target: SyntaxNode | undefined;
}

export interface Collection extends Written {
  kind: "mapping" | "sequence";
  flow: boolean;
  members: Member[];
}

export type SyntaxNode = Scalar | Alias | Collection;

export interface Member {
  key: string | number;
  /** Of the key or the dash. */
  start: number;
  keyEnd: number;
  /** Just after the colon or the dash. */
  valueFrom: number;
  value: SyntaxNode;
}

const STYLES = {
  [SCALAR_STYLE.PLAIN]: "plain",
  [SCALAR_STYLE.SINGLE_QUOTED]: "single",
  [SCALAR_STYLE.DOUBLE_QUOTED]: "double",
  [SCALAR_STYLE.LITERAL_BLOCK]: "block",
  [SCALAR_STYLE.FOLDED_BLOCK]: "block",
} as const;

const TRIVIA = /(?:\s+|#.*)*/y;

/** The next offset that is neither white space nor a comment. */
export function skipTrivia(text: string, offset: number): number {
  TRIVIA.lastIndex = offset;
  return TRIVIA.test(text) ? TRIVIA.lastIndex : offset;
}

/** Of one document that is known to parse. */
export function syntaxOf(text: string, events: Event[] = parseEvents(text, { maxDepth: LIMITS.nesting })): SyntaxNode {
  const anchors = new Map<string, SyntaxNode>();
  let next = 1;
  // Events give no end for a collection and no place for an empty value, so the end of the last token is tracked.
  let cursor = 0;

  function pass(indicator: string): void {
    const at = skipTrivia(text, cursor);
    if (text[at] === indicator) cursor = at + 1;
  }

  function readScalar(event: Extract<Event, { valueStart: number }>): Scalar {
    const style = STYLES[event.style];
    const quote = Number(style === "single" || style === "double");
    let [start, end] = event.valueStart < 0 ? [cursor, cursor] : [event.valueStart - quote, event.valueEnd + quote];
    if (style === "block") {
      start = skipTrivia(text, cursor);
      end = start + text.slice(start, end).trimEnd().length;
    }
    cursor = end;
    return { kind: "scalar", style, value: getScalarValue(text, event), start, end };
  }

  function readMember({ kind, flow, members }: Collection): Member {
    if (flow) pass(",");
    if (kind === "sequence") {
      const start = skipTrivia(text, cursor);
      if (!flow) pass("-");
      const valueFrom = flow ? start : cursor;
      return { key: members.length, start, keyEnd: valueFrom, valueFrom, value: readNode() };
    }
    pass("?");
    const key = readNode();
    pass(":");
    const name = resolved(key);
    const valueFrom = cursor;
    return {
      key: name.kind === "scalar" ? name.value : "",
      start: key.start,
      keyEnd: key.end,
      valueFrom,
      value: readNode(),
    };
  }

  function readCollection(event: Extract<Event, { start: number }>): Collection {
    const kind = event.type === EVENT_ID.MAPPING ? "mapping" : "sequence";
    const flow = event.style === COLLECTION_STYLE.FLOW;
    const collection: Collection = { kind, flow, members: [], start: event.start, end: event.start };
    const [open, close] = kind === "mapping" ? "{}" : "[]";
    const bracketed = flow && text[event.start] === open;
    cursor = event.start + Number(bracketed);
    while (events[next]!.type !== EVENT_ID.POP) collection.members.push(readMember(collection));
    next++;
    if (bracketed) {
      pass(",");
      pass(close!);
    }
    collection.end = cursor;
    return collection;
  }

  function readNode(): SyntaxNode {
    const event = events[next++];
    if (!event || !("anchorStart" in event)) return { kind: "scalar", style: "plain", value: "", start: 0, end: 0 };
    const name = event.anchorStart < 0 ? undefined : text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      cursor = event.anchorEnd;
      return {
        kind: "alias",
        name: name ?? "",
        target: anchors.get(name ?? ""),
        start: event.anchorStart - 1,
        end: cursor,
      };
    }
    cursor = Math.max(cursor, event.anchorEnd, event.tagEnd);
    const node = event.type === EVENT_ID.SCALAR ? readScalar(event) : readCollection(event);
    if (name !== undefined) anchors.set(name, Object.assign(node, { anchor: name }));
    return node;
  }

  return readNode();
}

export function resolved(node: SyntaxNode): SyntaxNode {
  return node.kind === "alias" ? (node.target ?? node) : node;
}

export function isCollection(node: SyntaxNode): node is Collection {
  return node.kind === "mapping" || node.kind === "sequence";
}

/** A member, and the collection that it is written in. */
export interface MemberInCollection {
  parent: Collection;
  member: Member;
}

/** The first of the mappings that a `<<` names to have the key. */
export function mergedBy({ key: name, value }: Member, key: string | number): MemberInCollection | undefined {
  if (name !== "<<") return undefined;
  for (const source of value.kind === "sequence" ? value.members.map((item) => item.value) : [value]) {
    const step = stepInto(source, key);
    if (step) return step;
  }
  return undefined;
}

/** The member that gives `key` its value: the last to write it or to merge it in. */
export function stepInto(node: SyntaxNode, key: string | number): MemberInCollection | undefined {
  const parent = resolved(node);
  if (!isCollection(parent)) return undefined;
  for (let index = parent.members.length - 1; index >= 0; index--) {
    const member = parent.members[index]!;
    const step = member.key === key ? { parent, member } : mergedBy(member, key);
    if (step) return step;
  }
  return undefined;
}

/** One step for each key of `path`, as far as it is written. */
export function descend(root: SyntaxNode, path: Path): MemberInCollection[] {
  const steps: MemberInCollection[] = [];
  for (const key of path) {
    const step = stepInto(steps.at(-1)?.member.value ?? root, key);
    if (!step) break;
    steps.push(step);
  }
  return steps;
}

/** Every node as it is written, so an alias is not followed. */
export function* nodesIn(node: SyntaxNode): Generator<SyntaxNode> {
  yield node;
  if (isCollection(node)) for (const { value } of node.members) yield* nodesIn(value);
}
