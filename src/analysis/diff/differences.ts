// What is worse, better or just as wrong after a change.

import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { within } from "../../model/field.ts";
import { keyOf } from "../../model/objects.ts";
import { sameValue } from "../../model/same-value.ts";
import type { Draw } from "../run/rerun.ts";
import type { SafetyCell } from "../safety/cells.ts";
import { isJob } from "../safety/words.ts";
import type { ManifestChange } from "./change.ts";
import { type Fleet, type Loss, lackKey, type MeasuredFault, type Measures } from "./measures.ts";
import type { Scope } from "./scope.ts";

export interface DifferenceFacts {
  fault: { fault: MeasuredFault };
  /** The API server would refuse the change. */
  refusal: { refusal: FieldDiagnostic };
  survivors: { loss: Loss; before: number; after: number; replicas: number; draw: Draw };
  stranded: { cell: SafetyCell };
  preempted: { count: number; by: string; draw: Draw };
  nodes: { before: number; after: number };
  cost: { before: number; after: number };
}

export type Difference<Kind extends keyof DifferenceFacts = keyof DifferenceFacts> = {
  [Each in Kind]: { kind: Each; key: string; subject: string; line?: number } & DifferenceFacts[Each];
}[Kind];

export interface Differences {
  worse: Difference[];
  better: Difference[];
  already: Difference[];
  /** Worth knowing, and no reason to stop a merge. */
  cautions: Difference[];
}

export interface MeasuredSides {
  before: Measures;
  /** The same workloads merely restarted. A new draw of the placement is allowed whatever this comes to. */
  restarted?: Measures;
  after: Measures;
}

/** Whether it is a trial that would stick, as against something that is wrong now. */
function isLatent(difference: Difference): boolean {
  return difference.kind === "fault" && difference.fault.trouble.befalls !== undefined;
}

function compareFaults({ before, restarted, after }: MeasuredSides, scope: Scope, found: Differences): void {
  const differenceOf = (key: string, fault: MeasuredFault): Difference => ({
    kind: "fault",
    key,
    subject: fault.subject,
    fault,
    line: fault.line,
  });
  for (const [key, fault] of after.faults) {
    const difference = differenceOf(key, fault);
    const luck =
      fault.trouble.kind === "drain" && !restarted?.faults.has(lackKey(difference.subject))
        ? restarted?.faults.get(key)
        : undefined;
    const old = before.faults.get(key) ?? luck;
    (fault.amount > (old?.amount ?? 0) ? found.worse : found.already).push(difference);
  }
  // Once a workload lacks pods, what would stick later follows from that.
  for (const list of ["worse", "already"] as const) {
    const lacking = new Set(
      found[list].filter(({ key, subject }) => key === lackKey(subject)).map(({ subject }) => subject),
    );
    found[list] = found[list].filter((difference) => !isLatent(difference) || !lacking.has(difference.subject));
  }
  for (const [key, fault] of before.faults) {
    const difference = differenceOf(key, fault);
    const wasTried =
      !isLatent(difference) || (scope.own.has(difference.subject) && !after.faults.has(lackKey(difference.subject)));
    if (!after.faults.has(key) && wasTried) found.better.push(difference);
  }
}

function compareSurvivors(
  { before, restarted, after }: MeasuredSides,
  change: ManifestChange,
  found: Differences,
): void {
  const serving = new Set(after.rows.flatMap(({ kind, workload }) => (isJob(kind) ? [] : workload)));
  const jobs = new Set(after.rows.flatMap(({ workload }) => (serving.has(workload) ? [] : workload)));
  for (const [subject, { survivors, replicas, source }] of after.workloads)
    for (const loss of ["nodeLoss", "zoneLoss"] as const) {
      const [now, old] = [survivors[loss], before.workloads.get(subject)?.survivors[loss]];
      if (!now || !old || jobs.has(subject) || found.worse.some(({ key }) => key === lackKey(subject))) continue;
      const lucky = restarted?.workloads.get(subject)?.survivors[loss] ?? old;
      const isScaled = replicas !== before.workloads.get(subject)?.replicas;
      const field =
        source && (isScaled ? within(source, "spec", "replicas") : within(source, "spec", "template", "spec"));
      const line = field && change.after.locate(field)?.line;
      const difference: Difference = {
        kind: "survivors",
        key: `${loss} ${subject}`,
        subject,
        line,
        loss,
        before: old.count,
        after: now.count,
        replicas,
        draw: now.draw,
      };
      if (now.count < Math.min(old.count, lucky.count)) found.worse.push(difference);
      else if (now.count > Math.max(old.count, lucky.count)) found.better.push(difference);
    }
}

/** A hard rule that spreads a workload leaves its replacements Pending by design, and more replicas need more room. */
function tradesReplacements({ rolled }: ManifestChange, subject: string): boolean {
  const [now, old] = [...rolled].find(([object]) => keyOf(object) === subject) ?? [];
  const shapeOf = ({ spec }: NonNullable<typeof now>): unknown[] => [
    spec.template.spec.affinity?.podAntiAffinity,
    spec.template.spec.topologySpreadConstraints,
    "replicas" in spec && spec.replicas,
  ];
  return !now || !old || !sameValue(shapeOf(now), shapeOf(old));
}

function compareStranded(
  { before, restarted, after }: MeasuredSides,
  change: ManifestChange,
  found: Differences,
): void {
  const cellsOf = (measures: Measures | undefined) =>
    new Map(measures?.rows.map(({ workload, cells }) => [workload, cells]));
  const earlier = [cellsOf(before), cellsOf(restarted)];
  for (const { workload: subject, cells } of after.rows) {
    const loss = (["nodeLoss", "zoneLoss"] as const).find(
      (each) =>
        cells[each]?.result === "strands" && earlier.every((rows) => rows.get(subject)?.[each]?.result !== "strands"),
    );
    if (!loss || found.worse.some((difference) => difference.subject === subject)) continue;
    const cell = cells[loss]!;
    const difference: Difference = { kind: "stranded", key: `stranded ${subject}`, subject, cell, line: cell.line };
    (tradesReplacements(change, subject) ? found.cautions : found.worse).push(difference);
  }
}

function comparePreempted({ before, after }: MeasuredSides, change: ManifestChange, found: Differences): void {
  for (const [subject, { count, by, draw }] of after.preempted) {
    const source = after.workloads.get(by)?.source;
    const line = source && change.after.locate(within(source, "spec", "template", "spec", "priorityClassName"))?.line;
    if (count > (before.preempted.get(subject)?.count ?? 0))
      found.worse.push({ kind: "preempted", key: `preempted ${subject}`, subject, count, by, draw, line });
  }
}

export function compareFleets({ before, restarted, after }: MeasuredSides): Pick<Differences, "worse" | "better"> {
  const found: Pick<Differences, "worse" | "better"> = { worse: [], better: [] };
  // Where every node has a price, more but cheaper nodes are no harm.
  const isPriced = [before, after].every(({ fleet }) => fleet.cost?.unpriced === 0);
  const amountOf = (kind: "nodes" | "cost", { nodes, cost }: Fleet): number =>
    kind === "nodes" ? nodes : (cost?.total ?? 0);
  for (const kind of isPriced ? (["cost"] as const) : (["nodes", "cost"] as const)) {
    const [old, lucky, now] = [before, restarted ?? before, after].map(({ fleet }) => amountOf(kind, fleet)) as [
      number,
      number,
      number,
    ];
    const difference: Difference = { kind, key: kind, subject: "", before: old, after: now };
    if (now > Math.max(old, lucky)) found.worse.push(difference);
    else if (now < old) found.better.push(difference);
  }
  return found;
}

export function differencesOf(sides: MeasuredSides, change: ManifestChange, scope: Scope): Differences {
  const found: Differences = { worse: [], better: [], already: [], cautions: [] };
  compareFaults(sides, scope, found);
  comparePreempted(sides, change, found);
  compareSurvivors(sides, change, found);
  compareStranded(sides, change, found);
  return found;
}
