// A run's verdict as Markdown, for a pull request.
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { Explanation } from "../../model/explanation.ts";
import { frameAt, PENDING } from "../../model/frame.ts";
import type { Decision } from "../../model/outcome.ts";
import { bareName, listOf } from "../../model/phrase.ts";
import type { Timeline } from "../../model/timeline.ts";
import { newlyStuck } from "../findings/stuck.ts";
import { stuckSentence } from "../findings/words.ts";
import { headlineOf } from "./headline.ts";
import { verdictOf } from "./verdict.ts";

export interface VerdictReport {
  timeline: Timeline;
  decisions: readonly Decision[];
  diagnostics: readonly Diagnostic[];
  /** The selected decision's. */
  explanation?: Explanation | undefined;
  link?: string | undefined;
}

const MOST_ROWS = 30;

/** Users' words stay words: no markup, link, table cell, line break or mention can come of them. */
export function escaped(words: string): string {
  return words
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>|~&#$]|:(?=\/\/)|(?<=www)\./g, "\\$&")
    .replaceAll("@", "@\u2060");
}

interface Row {
  name: string;
  placed: number;
  pending: number;
  nodes: Map<string, number>;
  /** The last word on its first Pending pod. */
  message?: string | undefined;
}

/** Workloads with Pending pods come first. */
function rowsOf({ timeline, decisions }: VerdictReport): Row[] {
  const { podNode, podDecision } = frameAt(timeline);
  const rows = timeline.workloads.map(
    ({ namespace, name }): Row => ({
      name: namespace === "default" ? name : `${namespace}/${name}`,
      placed: 0,
      pending: 0,
      nodes: new Map(),
    }),
  );
  podNode.forEach((at, pod) => {
    const row = rows[timeline.pods.workload[pod]!]!;
    const node = timeline.nodes[at]?.name;
    if (node !== undefined) {
      row.placed++;
      row.nodes.set(node, (row.nodes.get(node) ?? 0) + 1);
    } else if (at === PENDING) {
      row.pending++;
      row.message ??= decisions[podDecision[pod]!]?.message;
    }
  });
  return rows.filter(({ placed, pending }) => placed + pending > 0).sort((a, b) => b.pending - a.pending);
}

function tableOf(rows: Row[]): string | false {
  const lines = rows.slice(0, MOST_ROWS).map(({ name, placed, pending, nodes }) => {
    const places = [...nodes]
      .sort(([, a], [, b]) => b - a)
      .map(([node, pods]) => (pods > 1 ? `${node} ×${pods}` : node));
    return `| ${escaped(name)} | ${placed} | ${pending} | ${escaped(listOf(places, 6))} |`;
  });
  if (rows.length > MOST_ROWS) lines.push(`| ${rows.length - MOST_ROWS} more | | | |`);
  return (
    rows.length > 0 && ["| Workload | Placed | Pending | Nodes |", "| --- | ---: | ---: | --- |", ...lines].join("\n")
  );
}

function section(title: string, items: string[]): string | false {
  const lines = items.slice(0, MOST_ROWS).map((item) => `- ${escaped(item)}`);
  if (items.length > MOST_ROWS) lines.push(`- ${items.length - MOST_ROWS} more`);
  return items.length > 0 && `**${escaped(title)}**\n\n${lines.join("\n")}`;
}

export function markdownOf(verdict: VerdictReport): string {
  const { timeline, diagnostics, explanation, link } = verdict;
  const { counts, remark } = headlineOf(timeline);
  const rows = rowsOf(verdict);
  const simulated = `Simulated for Kubernetes ${timeline.scheduler} with seed ${timeline.seed}; another draw of the ties may differ.`;
  const blocks = [
    `### ${escaped(timeline.title || "Where the pods land")}`,
    `**${counts}** ${escaped(remark)}`,
    tableOf(rows),
    section(
      "Pending",
      rows.flatMap(({ name, message }) => (message ? `${name}: ${message}` : [])),
    ),
    section(
      "Stuck",
      timeline.playedSteps.flatMap(({ title }, step, steps) =>
        newlyStuck(steps, step).map((one) => `${title}. ${stuckSentence(one)}`),
      ),
    ),
    explanation && section(`Why, for ${bareName(explanation.pod)}`, [verdictOf(explanation)]),
    section(
      "Warnings and assumptions",
      diagnostics.map(({ line, message }) => `Line ${line}: ${message}`),
    ),
    link ? `${simulated} [Open in Affinity Playground](<${link}>)` : simulated,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
