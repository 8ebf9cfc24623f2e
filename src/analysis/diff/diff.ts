// The gate: rolls a change out on a cluster, and tells what it makes worse.
import type { Manifest } from "../../manifest/manifest.ts";
import { sumOf } from "../../model/collections.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { idOf } from "../../model/field.ts";
import { isWorkload, type KubeObject, specOf } from "../../model/objects.ts";
import { shortName } from "../../model/phrase.ts";
import { isMade } from "../../model/provenance.ts";
import { releaseNamed } from "../../model/releases.ts";
import { sameValue } from "../../model/same-value.ts";
import type { Task } from "../../model/task.ts";
import { publicUnchecked, type Unchecked, uncheckedKey } from "../findings/unchecked.ts";
import type { ScenarioSource } from "../run/load.ts";
import { drawsFrom } from "../run/rerun.ts";
import type { VerdictOptions } from "../safety/safety.ts";
import { changeBetween, type ManifestChange, type Rollout, restartOf, rolloutOf, unchanged } from "./change.ts";
import { compareFleets, type Difference, type Differences, differencesOf, type MeasuredSides } from "./differences.ts";
import { lackKey, type MeasureOptions, type Measures, measure } from "./measures.ts";
import { mend } from "./mend.ts";
import type { Diff, DiffRow, DiffState, DiffUnchecked } from "./result.ts";
import { Scope } from "./scope.ts";
import { betterFinding, diffFinding } from "./words.ts";

/** By the count of pods. It is sized by that and not by a clock, so that it gives the same answer everywhere. */
const EFFORTS = [
  { pods: 100, seeds: 20, edits: 30 },
  { pods: 1_000, seeds: 8, edits: 12 },
  { pods: Number.POSITIVE_INFINITY, seeds: 5, edits: 4 },
];

function podsIn({ objects }: Manifest): number {
  const listed = objects.filter(({ kind }) => kind === "Pod").length;
  return Math.max(
    listed,
    sumOf(objects.filter(isWorkload), ({ spec }) => ("replicas" in spec ? spec.replicas : undefined) ?? 1),
  );
}

function stateOf(workload: string, { workloads, rows, faults }: Measures): DiffState | null {
  const known = workloads.get(workload);
  if (!known) return null;
  const { cells = {} } = rows.find((row) => row.workload === workload) ?? {};
  const ending = (disruption: "rollout" | "drain"): DiffState["drain"] => {
    const sticks =
      cells[disruption]?.result === "sticks" ||
      (disruption === "rollout" && faults.get(lackKey(workload))?.trouble.kind === "rollout");
    if (sticks) return "sticks";
    return cells[disruption] ? "finishes" : null;
  };
  const { replicas, up, survivors } = known;
  return {
    replicas,
    up,
    rollout: ending("rollout"),
    drain: ending("drain"),
    nodeLoss: survivors.nodeLoss?.count ?? null,
    zoneLoss: survivors.zoneLoss?.count ?? null,
  };
}

function rowsOf({ before, after }: MeasuredSides, scope: Scope): DiffRow[] {
  return [...scope.own]
    .map((workload) => ({ workload, before: stateOf(workload, before), after: stateOf(workload, after) }))
    .filter(
      (row) =>
        (row.before ?? row.after) &&
        (scope.isChanged(row.workload) || JSON.stringify(row.before) !== JSON.stringify(row.after)),
    );
}

function uncheckedIn({ before, after, written }: ManifestChange, sides: MeasuredSides): DiffUnchecked[] {
  const known = new Set(sides.before.unchecked.map(uncheckedKey));
  const valueIn = ({ unread }: Manifest, { objectKind, subject }: Unchecked<"object">): unknown =>
    unread.findLast(({ kind, key }) => kind === objectKind && key === subject)?.value;
  const spans = written.flatMap((object) => after.locate({ object: idOf(object), path: [] }) ?? []);
  const isInChange = (one: Unchecked): boolean => {
    if (one.kind === "object") return !sameValue(valueIn(before, one), valueIn(after, one));
    const isAmong = spans.some(
      ({ line, endLine }) => one.line !== undefined && line <= one.line && one.line <= endLine,
    );
    // A verdict on half a cluster is no verdict.
    return (
      isAmong ||
      one.kind === "sample" ||
      (one.kind === "warning" && one.code === "dump-incomplete") ||
      !known.has(uncheckedKey(one))
    );
  };
  return sides.after.unchecked.map((one) => ({ ...publicUnchecked(one), inChange: isInChange(one) }));
}

/** As against what an operator makes of its resource. */
function isWritten(object: KubeObject): boolean {
  return !isMade(object);
}

function nameOf(object: KubeObject): string {
  const [, ...name] = idOf(object).split("/");
  return `${object.kind} ${shortName(name.join("/"))}`.trim();
}

function assumesNodes({ diagnostics }: Manifest): boolean {
  return diagnostics.some(({ code }) => code === "assumed-cluster");
}

export interface DiffInput extends VerdictOptions {
  /** Of the text after the change. */
  source: ScenarioSource;
  before: Manifest;
  after: Manifest;
  seed?: number;
}

/** `findings` are those of the run after the change. With `refused`, the run before it could not be played. */
export function* diffOf(
  input: DiffInput,
): Task<(Diff & { findings: FieldDiagnostic[] }) | { refused: FieldDiagnostic }> {
  const { before, after, source } = input;
  const spec = specOf(after.objects);
  const pods = podsIn(after);
  const effort = EFFORTS.find((row) => pods <= row.pods)!;
  const draws = drawsFrom(input.seed ?? spec.seed ?? 1, effort.seeds);
  const options: MeasureOptions = { playsZoneLoss: effort !== EFFORTS.at(-1) };
  const change = changeBetween(before, after);
  const scope = new Scope(change);
  const rollout = rolloutOf(change);

  // The side after comes first, so that the others try at least what it tried.
  const changed = yield* measure(rollout, draws, scope, options);
  const sides: MeasuredSides = { after: changed, before: yield* measure(unchanged(before), draws, scope, options) };
  if (sides.before.refusal) return { refused: sides.before.refusal };

  function* restarted(): Task<void> {
    if (change.rolled.size > 0) sides.restarted ??= yield* measure(restartOf(change), draws, scope, options);
  }
  function* judged(made: ManifestChange, measures: Measures): Task<Differences> {
    const { refusal } = measures;
    if (refusal) {
      const line = refusal.field && rolloutOf(made).locate(refusal.field)?.line;
      return {
        worse: [{ kind: "refusal", key: "refusal", subject: "", refusal, line }],
        better: [],
        already: [],
        cautions: [],
      };
    }
    const compared = (): Differences => differencesOf({ ...sides, after: measures }, made, scope);
    const isLuck = (difference: Difference): boolean =>
      difference.kind !== "fault" || difference.fault.trouble.kind === "drain";
    const first = compared();
    if ([...first.worse, ...first.better, ...first.cautions].some(isLuck)) yield* restarted();
    const found = compared();
    if (assumesNodes(before) !== assumesNodes(made.after)) return found;
    let fleets = compareFleets({ ...sides, after: measures });
    if (fleets.worse.length > 0) {
      const calmed = (manifest: Rollout): Task<Measures> =>
        measure(manifest, draws.slice(0, 3), scope, { ...options, waits: true });
      fleets = compareFleets({
        before: yield* calmed(unchanged(before)),
        restarted: yield* calmed(restartOf(made)),
        after: yield* calmed(rolloutOf(made)),
      });
    }
    return { ...found, worse: [...found.worse, ...fleets.worse], better: [...found.better, ...fleets.better] };
  }

  const { worse, better, already, cautions } = yield* judged(change, changed);
  const fix = yield* mend({
    source,
    rollout,
    worse,
    mostEdits: effort.edits,
    *judge(mended, quick) {
      const made = changeBetween(before, mended);
      return (yield* judged(made, yield* measure(rolloutOf(made), quick ? draws.slice(0, 1) : draws, scope, options)))
        .worse;
    },
  });
  const unchecked = uncheckedIn(change, sides);
  return {
    passed: worse.length === 0 && (input.allowUnchecked === true || !unchecked.some(({ inChange }) => inChange)),
    worse: worse.map(diffFinding),
    better: better.map(betterFinding),
    already: already.map(diffFinding),
    cautions: cautions.map(diffFinding),
    unchecked,
    changes: [
      ...change.written.filter(isWritten).map(nameOf),
      ...change.removed.filter(isWritten).map((object) => `${nameOf(object)} (removed)`),
    ],
    rows: changed.refusal ? [] : rowsOf(sides, scope),
    fix,
    notes: [
      ...(changed.illustrative ? ["Prices are illustrative. List InstanceTypes for your own."] : []),
      ...(assumesNodes(after)
        ? ["No cluster was given, so six nodes are assumed: 4 CPU and 16Gi each, in three zones."]
        : []),
      ...(options.playsZoneLoss
        ? []
        : [
            "The cluster is large, so the replicas that a zone's loss leaves are counted, and its recovery is not played.",
          ]),
    ],
    scheduler: releaseNamed(spec.scheduler).version,
    seeds: draws.length,
    trials: changed.trials + sides.before.trials,
    findings: changed.findings.map((finding) => ({
      ...finding,
      field: finding.field && rollout.asWritten(finding.field),
    })),
  };
}
