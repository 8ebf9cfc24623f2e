import { YAMLException } from "js-yaml";
import { ensure } from "../../model/collections.ts";
import { LIMITS } from "../../model/limits.ts";
import { remarksOnPrintedOutput } from "../intake/printed-output.ts";
import { runsBetween, withoutElisions, withoutPodLogs } from "./elisions.ts";
import { jsonError, remarksOnJson } from "./json.ts";
import { type Remark, shifted } from "./remark.ts";
import { endOfJson, LONGEST_TYPED, sectionsOf } from "./scan.ts";
import { skipTrivia } from "./syntax.ts";
import { disguisedKeys, syntaxError } from "./syntax-errors.ts";
import { type AliasBudget, parseYaml } from "./yaml.ts";

export interface Document {
  /** The offset of `text` in the whole. */
  start: number;
  text: string;
  isJson: boolean;
  value: unknown;
  /** Lines were cut from it, so what it lacks is no mistake. */
  elided?: boolean;
  /** It is a later run of the lines of the document before it, which the cuts kept from parsing as one. */
  continues?: boolean;
}

export interface Parsed {
  /** Those that parse and are not empty. */
  documents: Document[];
  remarks: Remark[];
}

const LOOKS_LIKE_MANIFEST = /^(?:\{|(?:apiVersion|kind|metadata|spec|\w*[aA]ffinity|tolerations|topology\w+):)/m;

function tooLong(what: string, limit: number, advice: string): Remark {
  const message = `${what} is longer than ${limit / 1e6} million characters, which is the limit. ${advice}`;
  return { severity: "error", code: "limit", message, start: 0, end: 0 };
}

interface Json {
  value: unknown;
  remarks: Remark[];
}

/** An edit of a text that holds a dump leaves the dump's documents as they were, so the last text's are kept. */
let lastLong = new Map<string, Json>();
const SHORTEST_KEPT = 50_000;

/** Odd spaces, curly quotes and comments with slashes. */
const DISGUISES = /[\u00a0\u2007\u202f\u200b“„‘]|(?:^|[\s,])\/[/*]/;

function tryJson(text: string, long: Map<string, Json>): Json | SyntaxError {
  try {
    if (text.length < SHORTEST_KEPT) return parseJson(text);
    return ensure(long, text, () => lastLong.get(text) ?? parseJson(text));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return error;
  }
}

function parseJson(text: string): Json {
  const value: unknown = JSON.parse(text);
  return { value, remarks: remarksOnJson(text, value) };
}

export function parseDocuments(source: string): Parsed {
  if (source.length > LIMITS.textLength)
    return { documents: [], remarks: [tooLong("The text", LIMITS.textLength, "List fewer namespaces or kinds.")] };
  // A lone CR is a line break too, and swapping it moves no offset.
  const lines = withoutPodLogs(source.includes("\r") ? source.replace(/\r(?!\n)/g, "\n") : source);
  const isTyped = lines.length <= LONGEST_TYPED;
  const { text: whole, cuts } = isTyped ? withoutElisions(lines) : { text: lines, cuts: [] };
  const parsed: Parsed = { documents: [], remarks: [] };
  const budget: AliasBudget = { values: LIMITS.aliasExpansion };
  const long = new Map<string, Json>();
  const yaml: { start: number; text: string }[] = [];

  function keep(document: Document, remarks: readonly Remark[]): void {
    for (const remark of remarks) parsed.remarks.push(shifted(remark, document.start));
    if (document.value != null && remarks.every(({ severity }) => severity !== "error"))
      parsed.documents.push(document);
  }

  /** Takes JSON values off the front, since `cat` joins them to each other and to YAML. Returns where the rest starts. */
  function readJson(section: string, offset: number): number {
    let rest = 0;
    for (let start = skipTrivia(section, 0); /[{[]/.test(section.charAt(start)); start = skipTrivia(section, rest)) {
      let text = section.slice(start);
      let result = rest === 0 ? tryJson(text, long) : undefined;
      if (!result || result instanceof Error) {
        text = section.slice(start, endOfJson(section, start));
        result = tryJson(text, long);
      }
      if (result instanceof Error) {
        // Flow YAML starts in the same way, and the YAML parser also places a mistake better.
        if (text.length <= LONGEST_TYPED || !/^[{[\s]*"/.test(text)) break;
        parsed.remarks.push(shifted(jsonError(text, result), offset + start));
        return section.length;
      }
      keep({ start: offset + start, text, isJson: true, value: result.value }, result.remarks);
      rest = start + text.length;
    }
    return rest;
  }

  for (const { start, end, outsideFence } of sectionsOf(whole)) {
    const section = whole.slice(start, end);
    const printed = isTyped && !outsideFence ? remarksOnPrintedOutput(section) : [];
    for (const remark of printed) parsed.remarks.push(shifted(remark, start));
    if (printed.length > 0) continue;
    if (outsideFence && !LOOKS_LIKE_MANIFEST.test(section)) continue;
    const rest = readJson(section, start);
    const content = skipTrivia(section, rest);
    if (content < section.length && !section.startsWith("%YAML", content))
      yaml.push({ start: start + rest, text: section.slice(rest) });
  }
  if (long.size > 0) lastLong = long;
  if (yaml.reduce((sum, { text }) => sum + text.length, 0) > LIMITS.yamlLength)
    return {
      documents: [],
      remarks: [tooLong("The YAML", LIMITS.yamlLength, "JSON reads ten times as fast: use -o json.")],
    };

  /** False if the runs do not parse either. */
  function readRuns(start: number, text: string, own: readonly number[]): boolean {
    try {
      const runs = runsBetween(text, own).map((run, index): Document => {
        const lines = text.slice(run.start, run.end);
        const { value } = parseYaml(lines, budget);
        if (typeof value !== "object") throw new YAMLException("a run of lines is only text");
        return { start: start + run.start, text: lines, isJson: false, value, elided: true, continues: index > 0 };
      });
      for (const run of runs) keep(run, []);
      return true;
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      return false;
    }
  }

  for (const { start, text } of yaml) {
    const own = cuts.map((cut) => cut - start).filter((cut) => cut >= 0 && cut < text.length);
    try {
      const { value, remarks } = parseYaml(text, budget);
      const disguised = text.length <= LONGEST_TYPED && DISGUISES.test(text) && disguisedKeys(text);
      keep(
        { start, text, isJson: false, value, ...(own.length > 0 && { elided: true }) },
        disguised ? [disguised] : remarks,
      );
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      if (own.length === 0 || !readRuns(start, text, own))
        parsed.remarks.push(shifted(syntaxError(text, error), start));
    }
  }
  parsed.documents.sort((a, b) => a.start - b.start);
  return parsed;
}
