// All that is said of a change.
import { formatPrice } from "../../model/cost.ts";
import { listOf, plural, shortName } from "../../model/phrase.ts";
import { cannotTell } from "../findings/unchecked.ts";
import { wordsOf } from "../findings/words.ts";
import type { Draw } from "../run/rerun.ts";
import type { Difference, DifferenceFacts } from "./differences.ts";
import type { Diff, DiffFinding, DiffRow, DiffState } from "./result.ts";

const LOSSES = { nodeLoss: "a node", zoneLoss: "a zone" };

const WORDS: { [Kind in keyof DifferenceFacts]: (difference: Difference<Kind>) => string } = {
  fault: ({ fault: { trouble } }) =>
    trouble.draw.trial || !("subject" in trouble) ? trouble.text : `${wordsOf(trouble).sentence}.`,
  refusal: ({ refusal }) => refusal.message,
  survivors: ({ subject, loss, before, after, replicas }) =>
    `The loss of ${LOSSES[loss]} can leave ${shortName(subject)} ${after} of ${plural(replicas, "replica")}, where it left ${before}.`,
  stranded: ({ subject, cell }) => `After “${cell.title}”, ${shortName(subject)} is not whole again: ${cell.cause}.`,
  preempted: ({ subject, count, by }) => `${shortName(by)} preempts ${plural(count, "pod")} of ${shortName(subject)}.`,
  nodes: ({ before, after }) => `The cluster needs ${plural(after, "node")}, where it had ${before}.`,
  cost: ({ before, after }) => `The nodes cost ${formatPrice(after)}, where they cost ${formatPrice(before)}.`,
};

function sentenceOf<Kind extends keyof DifferenceFacts>(difference: Difference<Kind>): string {
  return WORDS[difference.kind](difference);
}

function drawOf(difference: Difference): Draw | undefined {
  if (difference.kind === "fault") return difference.fault.trouble.draw;
  if (difference.kind === "stranded") return difference.cell.draw;
  return "draw" in difference ? difference.draw : undefined;
}

function refusalOf(difference: Difference): string | undefined {
  if (difference.kind === "fault") return difference.fault.refusal;
  return difference.kind === "stranded" ? difference.cell.message : undefined;
}

export function diffFinding(difference: Difference): DiffFinding {
  const { subject, line } = difference;
  const draw = drawOf(difference);
  const refusal = refusalOf(difference);
  return {
    subject,
    message: sentenceOf(difference),
    ...(refusal && { refusal }),
    ...(line && { line }),
    ...(draw && !draw.own && { seed: draw.seed }),
  };
}

/** Its line is left out, since that is in the text before the change. */
export function betterFinding(difference: Difference): DiffFinding {
  const { subject, message } = diffFinding(difference);
  return { subject, message: difference.kind === "fault" ? `No longer so: ${message}` : message };
}

export function diffSentence({ worse, better, unchecked, changes }: Omit<Diff, "passed">, passed: boolean): string {
  const open = unchecked.filter(({ inChange }) => inChange);
  if (worse.length > 0) return `This change makes ${plural(worse.length, "thing")} worse.`;
  if (!passed) return `Cannot tell: in this change, ${cannotTell(open)}.`;
  const but = open.length > 0 ? `, but ${cannotTell(open)}` : "";
  if (changes.length === 0) return `Nothing that bears on placement has changed${but}.`;
  return `Nothing gets worse${better.length > 0 ? `, and ${plural(better.length, "thing gets", "things get")} better` : ""}${but}.`;
}

export function basisSentence({ changes, seeds, trials, scheduler }: Diff): string {
  const changed = changes.length > 0 ? `Changed: ${listOf(changes, 6)}. ` : "";
  return `${changed}Simulated for Kubernetes ${scheduler}: ${plural(trials, "trial")} over ${plural(seeds, "seed")}, each figure at its worst.`;
}

const COLUMNS: [string, (state: DiffState) => string | number | null][] = [
  ["Pods up", ({ up, replicas }) => `${up}/${replicas}`],
  ["Rollout", ({ rollout }) => rollout],
  ["Drain", ({ drain }) => drain],
  ["Up if a node is lost", ({ nodeLoss }) => nodeLoss],
  ["Up if a zone is lost", ({ zoneLoss }) => zoneLoss],
];

/** The head, and then a row for each workload. A cell that the change leaves alone has one value. */
export function tableCells(rows: readonly DiffRow[]): string[][] {
  const body = rows.map(({ workload, before, after }) => [
    `${shortName(workload)}${before ? "" : " (new)"}${after ? "" : " (removed)"}`,
    ...COLUMNS.map(([, cellOf]) =>
      [...new Set([before, after].flatMap((state) => (state ? String(cellOf(state) ?? "–") : [])))].join(" → "),
    ),
  ]);
  return body.length > 0 ? [["Workload", ...COLUMNS.map(([title]) => title)], ...body] : [];
}
