// YAML that is written inside a string, as charts and kustomizations take it.
import { YAMLException } from "js-yaml";
import { LIMITS } from "../../model/limits.ts";
import { type LocatedProblem, noteAt } from "../reading/candidate.ts";
import { type ObjectSource, regionFor } from "../reading/object-source.ts";
import { descend, resolved } from "../text/syntax.ts";
import { parseYaml } from "../text/yaml.ts";

const PLACEHOLDER = /\{\{.*?\}\}/g;
const DIRECTIVE_LINE = /^([ \t]*)(\{\{.*\}\})[ \t]*$/gm;

export interface StringBlock {
  value: unknown;
  source: ObjectSource;
}

/** As a chart's `tpl` might render it: every name is `standIn`, and other directives give nothing. */
function rendered(text: string, standIn: string, dropped: string[]): string {
  const line = (_line: string, indent: string, directive: string): string => {
    if (/\b(?:include|template)\b.*labels/i.test(directive)) return `${indent}app.kubernetes.io/name: ${standIn}`;
    dropped.push(directive);
    return "";
  };
  return text.replace(DIRECTIVE_LINE, line).replace(PLACEHOLDER, standIn);
}

/** A source within the block's own lines, where it has them. It takes edits unless it holds placeholders. */
function sourceWithin(outer: ObjectSource, value: unknown): ObjectSource {
  const { start, text, syntax, path } = regionFor(outer);
  const node = resolved(descend(syntax, path).at(-1)?.member.value ?? syntax);
  if (node.kind !== "scalar" || text[node.start] !== "|") return { ...outer, readOnly: true };
  const from = text.indexOf("\n", node.start) + 1;
  const lines = text.slice(from, node.end);
  const masked = lines
    .replace(DIRECTIVE_LINE, (line) => " ".repeat(line.length))
    .replace(PLACEHOLDER, (placeholder) => "x".repeat(placeholder.length));
  return {
    document: { start: start + from, text: masked, isJson: false, value },
    path: [],
    readOnly: masked !== lines,
  };
}

/** Undefined, with an error among `problems`, if it does not parse. */
export function readStringBlock(
  text: string,
  outer: ObjectSource,
  standIn: string,
  problems: LocatedProblem[],
): StringBlock | undefined {
  const dropped: string[] = [];
  try {
    const { value } = parseYaml(rendered(text, standIn, dropped), { values: LIMITS.aliasExpansion });
    const unknown = `What ${dropped[0]} gives is not known here, so it is left out. Render the chart with helm template to be sure.`;
    if (dropped.length > 0) problems.push(noteAt(outer, "warning", "template-left-out", unknown));
    return value == null ? undefined : { value, source: sourceWithin(outer, value) };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    problems.push(noteAt(outer, "error", "syntax", `The YAML inside this string does not parse: ${error.reason}.`));
    return undefined;
  }
}
