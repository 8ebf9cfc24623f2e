// Reads a dump of any length piece by piece, and keeps of each object only what scheduling reads.

import { parseChunked } from "@discoveryjs/json-ext";
import { YAMLException } from "js-yaml";
import { isError } from "../../model/diagnostic.ts";
import { isKind, KINDS, keyOfKind } from "../../model/kinds.ts";
import { LIMITS } from "../../model/limits.ts";
import type { KubeObject } from "../../model/objects.ts";
import { SCHEMAS } from "../schema/kinds.ts";
import { TextStream } from "../text/stream.ts";
import { type Fields, isFields } from "../text/value.ts";
import { parseYaml } from "../text/yaml.ts";
import { validate } from "../validate/validate.ts";
import { isFromCluster } from "./dump.ts";
import { strip } from "./strip.ts";

export interface Shrunk {
  /** It reads as the whole would. What is not in a list stands in it as written. */
  text: string;
  /** For a line of `text`, the line that it came from. For an object of a list, that is the object's first line. */
  lineBefore(line: number): number;
}

/** The text is broken, or too long even when stripped. */
export class Unshrinkable extends Error {
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}

export class TooLong extends Unshrinkable {
  constructor(most: number) {
    super(
      `Even stripped, this is longer than ${most / 1e6} million characters, which is the limit. ${HOW_TO_SHRINK}`,
      1,
    );
  }
}

const HOW_TO_SHRINK =
  "Leave out finished pods, with kubectl get pods --field-selector status.phase!=Succeeded,status.phase!=Failed, or dump one node pool and the namespaces that run on it.";

const JSON_START = String.raw`\{\s*"`;
const YAML_START = String.raw`apiVersion: v1\r?\nitems:\r?\n- `;
const LOGS_START = "==== START logs for ";
const ANY_START = new RegExp(`\n(?:${JSON_START}|${YAML_START}|${LOGS_START})`);
const [AT_JSON, AT_YAML] = [new RegExp(`^${JSON_START}`), new RegExp(`^${YAML_START}`)];
const JSON_END = /\n[^\s}\]",]/;
const YAML_END = /\n(?:---|\{|====|Cluster info dumped)/;
const LOGS_END = /\n==== END logs for /;
const ITEM_OPENING = / +\{\r?\n/y;

/** As many as reading shows of a problem that repeats. */
const MOST_ALIKE = 10;
/** Short lists let an edit of one object leave the others as they were read. */
const ITEMS_A_LIST = 2000;
/** Nobody edits these, and they are most of a dump, so each takes one line. */
const NUMEROUS = new Set(["Pod", "Node", "ReplicaSet", "PersistentVolumeClaim", "PersistentVolume", "Event"]);

function withoutBulk({ data, binaryData, stringData, ...item }: Fields, isRead: boolean): Fields {
  const metadata = isFields(item.metadata) ? { ...item.metadata, managedFields: undefined } : item.metadata;
  return { ...item, metadata, ...(isRead && { data, binaryData, stringData }) };
}

class Output {
  private readonly parts: string[] = [];
  /** By line of the output. */
  private readonly linesBefore: number[] = [1];
  private readonly alike = new Map<string, number>();
  private readonly most: number;
  private length = 0;

  constructor(most: number) {
    this.most = most;
  }

  /** Counts a text as soon as it is kept, so that a dump past the limit is not read to its end. */
  counted(text: string): string {
    this.length += text.length;
    if (this.length > this.most) throw new TooLong(this.most);
    return text;
  }

  /** `step` is 1 for text that is copied line by line, and 0 for text that all stands for one line. */
  write(text: string, line: number, step: 0 | 1): void {
    this.parts.push(text);
    const { linesBefore } = this;
    linesBefore[linesBefore.length - 1] = line;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1))
      linesBefore.push(linesBefore.at(-1)! + step);
  }

  /** An item as it is to be kept. One with a problem stays whole, so that reading reports it. */
  textOf(item: unknown, list: Fields): string {
    if (!isFields(item)) return JSON.stringify(item);
    // The API's own NodeList and PodList leave the kind off their items.
    if (typeof list.kind === "string" && list.kind !== "List") {
      item.kind ??= list.kind.slice(0, -"List".length);
      item.apiVersion ??= list.apiVersion;
    }
    const kept = isFromCluster({ value: item }) ? this.keptOf(item) : item;
    return this.counted(JSON.stringify(kept, null, NUMEROUS.has(String(item.kind)) ? 0 : 1));
  }

  writeList(list: Fields, items: readonly string[], lines: readonly number[], line: number): void {
    const head = `${JSON.stringify({ ...list, items: undefined, metadata: {} }).slice(0, -1)},"items":[\n`;
    for (let start = 0; start === 0 || start < items.length; start += ITEMS_A_LIST) {
      this.write(`${this.parts.length > 0 ? "---\n" : ""}${head}`, line, 0);
      for (const [index, item] of items.slice(start, start + ITEMS_A_LIST).entries())
        this.write(`${index > 0 ? "," : " "}${item}\n`, lines[start + index] ?? line, 0);
      this.write("]}\n", line, 0);
    }
  }

  result(): Shrunk {
    const { linesBefore } = this;
    return { text: this.parts.join(""), lineBefore: (line) => linesBefore[line - 1] ?? linesBefore.at(-1)! };
  }

  private keptOf(item: Fields): object {
    const kind = keyOfKind({ apiVersion: String(item.apiVersion), kind: String(item.kind) });
    if (!isKind(kind) || item.apiVersion !== KINDS[kind].apiVersion) return withoutBulk(item, isKind(kind));
    const problems = validate(item, SCHEMAS[kind], { fromCluster: true, annotated: false });
    const counts = problems.map(({ code, path }) => {
      const key = `${kind} ${code} ${path.join()}`;
      return this.alike.set(key, (this.alike.get(key) ?? 0) + 1).get(key)!;
    });
    if (problems.some(isError) || counts.some((count) => count <= MOST_ALIKE)) return withoutBulk(item, true);
    const stripped = strip(item as unknown as KubeObject);
    return isFromCluster({ value: { ...stripped } }) ? stripped : withoutBulk(item, true);
  }
}

async function shrinkJson(stream: TextStream, output: Output): Promise<void> {
  const { line } = stream;
  const lines: number[] = [];
  let opening: string | undefined;
  // The first object to open on a line of its own is an item, and so is each that is indented alike.
  function noteItem(text: string, start: number): void {
    ITEM_OPENING.lastIndex = start;
    opening ??= ITEM_OPENING.exec(text)?.[0];
    if (opening && text.startsWith(opening, start)) lines.push(stream.line);
  }
  const texts: string[] = [];
  function take(root: unknown, unfinished: number): void {
    if (!isFields(root) || !Array.isArray(root.items)) return;
    for (let index = texts.length; index < root.items.length - unfinished; index++) {
      texts.push(output.textOf(root.items[index], root));
      root.items[index] = null;
    }
  }
  // Indentation is over half of what kubectl prints, and a pattern drops it faster than the parser steps over it.
  async function* unindented(): AsyncGenerator<string> {
    for await (const piece of stream.until(JSON_END, noteItem)) yield piece.replace(/\n +/g, "");
  }
  let root = undefined as Fields | undefined;
  try {
    await parseChunked(unindented(), {
      onChunk: (_parsed, _chunk, _pending, state) => take(state.currentRootValue, 1),
      // Unlike the result, this comes only for a value that was closed.
      onRootValue(value) {
        root = value as Fields;
      },
    });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    root = undefined;
  }
  if (!root) {
    const advice = (await stream.peek()) ? "It breaks at or before this line." : "Is the file cut short?";
    throw new Unshrinkable(`This is not valid JSON. ${advice}`, stream.line);
  }
  take(root, 0);
  if (Array.isArray(root.items)) output.writeList(root, texts, lines.length === texts.length ? lines : [], line);
  else output.write(output.counted(`${JSON.stringify(root, null, 1)}\n`), line, 0);
}

async function shrinkYaml(stream: TextStream, output: Output): Promise<void> {
  const { line } = stream;
  const lines: number[] = [];
  const texts: string[] = [];
  const budget = { values: LIMITS.aliasExpansion };
  function take(text: string): Fields {
    const first = lines[texts.length] ?? line;
    try {
      const { value, remarks } = parseYaml(text, budget);
      const error = remarks.find(isError);
      if (error) throw new Unshrinkable(error.message, first);
      for (const item of (value as { items: unknown[] }).items) texts.push(output.textOf(item, {}));
      return value as Fields;
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      throw new Unshrinkable(`This is not valid YAML: ${error.reason}.`, first + (error.mark?.line ?? 2) - 2);
    }
  }
  const noteItem = (text: string, start: number): unknown => text.startsWith("- ", start) && lines.push(stream.line);
  let batch = "";
  for await (const piece of stream.until(YAML_END, noteItem)) {
    // kubectl starts each item, and nothing else, with a dash in the first column.
    const cut = piece.lastIndexOf("\n- ") + 1;
    const whole = batch + piece.slice(0, cut);
    if (cut === 0 || !whole.includes("\n- ")) batch += piece;
    else {
      take(whole);
      batch = `apiVersion: v1\nitems:\n${piece.slice(cut)}`;
    }
  }
  output.writeList(take(batch), texts, lines, line);
}

/**
 * Takes what `kubectl get` prints as JSON or YAML, what `kubectl cluster-info dump` prints, and any of these joined to
 * each other or to manifests. Memory grows with what is kept, not with what is read.
 */
export async function shrinkDump(pieces: AsyncIterable<string>, most: number = LIMITS.textLength): Promise<Shrunk> {
  const stream = new TextStream(pieces);
  const output = new Output(most);
  for (let next = await stream.peek(); next; next = await stream.peek()) {
    if (AT_JSON.test(next)) await shrinkJson(stream, output);
    else if (AT_YAML.test(next)) await shrinkYaml(stream, output);
    else if (next.startsWith(LOGS_START))
      for (const landmark of [LOGS_END, /\n/]) for await (const _log of stream.until(landmark));
    else {
      let { line } = stream;
      for await (const piece of stream.until(ANY_START)) {
        output.write(output.counted(piece), line, 1);
        line = stream.line;
      }
    }
  }
  return output.result();
}
