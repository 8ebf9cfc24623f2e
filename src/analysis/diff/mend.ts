// An edit of the changed manifests, believed only once the gate has been run on it.

import type { Manifest } from "../../manifest/manifest.ts";
import type { Change } from "../../manifest/patch.ts";
import type { Task } from "../../model/task.ts";
import { hunksBetween } from "../fixes/diff.ts";
import type { Fix } from "../fixes/fixes.ts";
import { remediesFor } from "../fixes/remedies/remedies.ts";
import { type Proposal, type Remedy, together } from "../fixes/remedies/remedy.ts";
import type { Trouble } from "../fixes/troubles.ts";
import type { ScenarioSource } from "../run/load.ts";
import { reread, rerun } from "../run/rerun.ts";
import type { Rollout } from "./change.ts";
import type { Difference } from "./differences.ts";
import { diffFinding } from "./words.ts";

const MOST_TARGETS = 3;

export interface Mending {
  source: ScenarioSource;
  rollout: Rollout;
  worse: readonly Difference[];
  mostEdits: number;
  /** What is worse with these manifests in place of the changed ones. With `quick`, by the first seed alone. */
  judge(mended: Manifest, quick: boolean): Task<Difference[]>;
}

interface Mended {
  parts: Proposal[];
  left: Difference[];
  text: string;
}

function troubleOf(difference: Difference): Trouble | undefined {
  if (difference.kind === "fault") return difference.fault.trouble;
  if (difference.kind !== "survivors") return undefined;
  const { key, subject, before, draw } = difference;
  const expectation = { workload: subject, minAvailable: before };
  const facts = { subject, count: 1, pods: [], index: 0, claim: "", found: "", expectation };
  return { kind: "expectation", key, text: "", draw: { ...draw, trial: undefined }, ...facts };
}

/** A pull request can change its own files, and neither the cluster nor the scenario. */
function inFiles(proposal: Proposal, { asWritten, isInText }: Rollout): Proposal[] {
  const changes = proposal.changes.map(
    (change): Change => ("field" in change ? { ...change, field: asWritten(change.field) } : change),
  );
  const isOwn = (change: Change): boolean =>
    "field" in change
      ? change.field.object !== "Scenario" && isInText(change.field.object)
      : !["Node", "NodePool", "KubeSchedulerConfiguration"].includes(change.object.kind);
  return changes.length > 0 && changes.every(isOwn) && !proposal.controlPlane ? [{ ...proposal, changes }] : [];
}

/** Each idea gets its smallest dose before any gets a second. */
function inTurns(remedies: readonly Remedy[]): Proposal[] {
  const turns = remedies.flatMap((doses) => doses.map((proposal, dose) => ({ proposal, dose })));
  return turns.sort((a, b) => a.dose - b.dose).map(({ proposal }) => proposal);
}

export function* mend({ source, rollout, worse, mostEdits, judge }: Mending): Task<Fix | null> {
  const remedies: Remedy[] = [];
  for (const trouble of worse.flatMap((difference) => troubleOf(difference) ?? []).slice(0, MOST_TARGETS)) {
    const run = yield* rerun(rollout.objects, trouble.draw);
    const found = run ? remediesFor(trouble, rollout, run) : [];
    remedies.push(...found.map((remedy) => remedy.flatMap((proposal) => inFiles(proposal, rollout))));
  }
  const keys = new Set(worse.map(({ key }) => key));
  /** Undefined unless fewer than `than` things are worse with these edits, and none that is new. */
  function* tried(parts: Proposal[], than: number): Task<Mended | undefined> {
    const isProgress = (left: readonly Difference[]): boolean =>
      left.length < than && left.every(({ key }) => keys.has(key));
    const manifest = reread(
      source,
      parts.flatMap(({ changes }) => changes),
    );
    if (!manifest || !isProgress(yield* judge(manifest, true))) return undefined;
    const left = yield* judge(manifest, false);
    return isProgress(left) ? { parts, left, text: manifest.text } : undefined;
  }

  let best: Mended | undefined;
  for (const proposal of inTurns(remedies).slice(0, mostEdits)) {
    const next = yield* tried([...(best?.parts ?? []), proposal], best?.left.length ?? worse.length);
    // An edit that is enough alone needs no earlier one.
    if (next) best = (best && (yield* tried([proposal], next.left.length + 1))) ?? next;
    if (best?.left.length === 0) break;
  }
  if (!best) return null;
  const { title, givesUp } = together(best.parts);
  const leaves = best.left.map((difference) => diffFinding(difference).message);
  const { text } = best;
  return { title, givesUp, text, diff: hunksBetween(source.text, text), warnings: [], controlPlane: false, leaves };
}
