// Where the cursor stands in the tree. Read from indentation and brackets, as half-typed text does not parse.

export interface CompletionContext {
  /** The keys above the cursor, outermost first. After `key:` the last one is that key. */
  path: string[];
  /** What is to be typed: a mapping's key, the value after a colon, or an entry of a list. */
  expects: "key" | "value" | "entry";
  /** What has been typed of it, without an opening quote. */
  typed: string;
  isQuoted: boolean;
  /** The `key:` of the requirement that the cursor is in. */
  requirementKey: string | undefined;
}

const OPENING_KEY = /^([\s-]*)["']?([\w./-]+)["']?:\s*(?:&\S+\s*)?([[{]\s*)*(?:#.*)?$/;
const FLOW_TOKEN = /["']?([\w./-]+)["']?:(?=[\s"[{]|$)|[[\]{},]/g;
const REQUIREMENT_KEY = /\bkey["']?:\s*["']?([\w./-]+)/g;
const TYPED = /(["']?)([\w./-]*)$/;
const REQUIREMENT_LINES = 8;

/** Where a line's content begins, after any dashes. */
function depthOf(line: string): number {
  return /^\s*(- +)*/.exec(line)![0].length;
}

function blockPath(above: readonly string[], line: string): string[] {
  const path: string[] = [];
  let depth = depthOf(line);
  for (const earlier of above.toReversed()) {
    if (earlier.startsWith("---") || depth === 0) break;
    if (/^\s*(#|$)/.test(earlier) || depthOf(earlier) >= depth) continue;
    depth = depthOf(earlier);
    const key = OPENING_KEY.exec(earlier)?.[2];
    if (key) path.unshift(key);
  }
  return path;
}

/** `above` are the lines before the cursor's, and `line` is its own up to the cursor. */
export function contextAt(above: readonly string[], line: string): CompletionContext {
  const [whole = "", quote, typed = ""] = TYPED.exec(line) ?? [];
  const before = line.slice(0, line.length - whole.length);
  const open: { bracket: string; key: string | undefined }[] = [];
  let key: string | undefined;
  for (const [token, name] of before.matchAll(FLOW_TOKEN)) {
    if (token === "{" || token === "[") open.push({ bracket: token, key });
    if (token === "}" || token === "]") open.pop();
    key = name;
  }
  const path = [...blockPath(above, line), ...open.flatMap((level) => level.key ?? []), ...(key ? [key] : [])];
  const isEntry = open.length > 0 ? open.at(-1)?.bracket === "[" : /-\s+$/.test(before);
  const nearby = [...above.slice(-REQUIREMENT_LINES), before].join("\n");
  const requirementKey = [...nearby.matchAll(REQUIREMENT_KEY)].at(-1)?.[1];
  const expects = isEntry ? "entry" : "key";
  return { path, expects: key ? "value" : expects, typed, isQuoted: quote !== "", requirementKey };
}
