// What may bear on the verdict and was not simulated. None of it passes, unless the user allows it.
import type { Simulation } from "../../cluster/results/simulation.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import type { FieldRef } from "../../model/field.ts";
import { plural } from "../../model/phrase.ts";
import type { Finding } from "./finding.ts";

/** The warnings that own up to something left out. A new one of that sort is listed here. */
const UNCHECKED_CODES: ReadonlySet<string> = new Set([
  "not-modelled",
  "unknown-runtime-class",
  "namespace-node-selector",
  "critical-without-quota",
  "node-overfull",
  "autoscaler-unsettled",
  "karpenter-unsettled",
  "instance-types-missing",
  "karpenter-pools-missing",
  "dump-disagrees",
  "dump-incomplete",
  "dump-lacks",
  "claim-not-listed",
  "storage-class-not-listed",
  "immediate-binding",
  "shared-disk",
  "windows-node",
  "missing-namespace",
  "patch-left-out",
  "lines-left-out",
  "template-left-out",
]);

interface UncheckedFacts {
  /** An object that is not read, and may make pods or change them. */
  object: { objectKind: string; may: "make" | "change" };
  /** A rule that is skipped, or evidence in a dump that the run does not bear out. */
  warning: { code: string; message: string };
  "no-pods": Record<never, never>;
  /** Trials that could not be played to their end. */
  sample: { noun: string; tried: number; of: number };
}

export type Unchecked<Kind extends keyof UncheckedFacts = keyof UncheckedFacts> = {
  [Each in Kind]: { kind: Each; subject: string; field?: FieldRef; line?: number } & UncheckedFacts[Each];
}[Kind];

/** With its line, where it stands in the text. */
export interface UncheckedFinding extends Finding {
  /** Karpenter may launch nodes that were not simulated, so a lack of room proves nothing. */
  mayAddNodes?: boolean;
  line?: number;
}

const WORDS: { [Kind in keyof UncheckedFacts]: (unchecked: Unchecked<Kind>) => string } = {
  object: ({ objectKind, subject, may }) =>
    `The ${objectKind} ${subject.replace(/^default\//, "")} may ${may} pods, and is not modelled.`,
  warning: ({ message }) => message,
  "no-pods": () => "The text makes no pods, so there is nothing to judge.",
  sample: ({ noun, tried, of }) =>
    `${plural(of - tried, noun)} of ${of} ${of - tried === 1 ? "was" : "were"} not finished, since the run would pass a limit.`,
};

export function mayAddNodes({ code }: { code: unknown }): boolean {
  return code === "karpenter-pools-missing" || code === "instance-types-missing";
}

export function publicUnchecked<Kind extends keyof UncheckedFacts>(unchecked: Unchecked<Kind>): UncheckedFinding {
  const { subject, line } = unchecked;
  const adds = "code" in unchecked && mayAddNodes(unchecked);
  const message = WORDS[unchecked.kind](unchecked);
  return { subject, message, ...(line !== undefined && { line }), ...(adds && { mayAddNodes: true }) };
}

/** The same on both sides of a change that leaves it alone. */
export function uncheckedKey(unchecked: Unchecked): string {
  return `${unchecked.subject} ${publicUnchecked(unchecked).message}`;
}

export function sampledOut(sampled: readonly UncheckedFacts["sample"][]): Unchecked[] {
  return sampled.map((sample) => ({ kind: "sample", subject: "", ...sample }));
}

export function uncheckedOf({ manifest, simulation }: { manifest: Manifest; simulation: Simulation }): Unchecked[] {
  const objects = manifest.unread.map(
    ({ kind, key, may, line }): Unchecked => ({ kind: "object", subject: key, objectKind: kind, may, line }),
  );
  const admits = ({ severity, code }: { severity: string; code: string }): boolean =>
    (severity === "warning" && UNCHECKED_CODES.has(code)) || code === "assumed-nodes";
  const inText = manifest.diagnostics
    .filter(admits)
    .map(({ code, message, line }): Unchecked => ({ kind: "warning", subject: "", code, message, line }));
  const inRun = simulation.findings.filter(admits).map(({ code, message, field }): Unchecked => {
    const subject = field?.object.split("/").slice(1).join("/") ?? "";
    return { kind: "warning", subject, code, message, field, line: field && manifest.locate(field)?.line };
  });
  const { pods, playedSteps } = simulation.timeline();
  const isEmpty = pods.name.length + objects.length === 0 && playedSteps.every(({ stuck }) => stuck.length === 0);
  return [...objects, ...inText, ...inRun, ...(isEmpty ? [{ kind: "no-pods" as const, subject: "" }] : [])];
}

/** What every answer says in place of "safe". */
export function cannotTell(unchecked: readonly unknown[]): string {
  return `${plural(unchecked.length, "thing was", "things were")} not checked`;
}
