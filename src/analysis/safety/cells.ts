// What one trial means for each workload.

import type { LiveCluster } from "../../cluster/live-cluster.ts";
import type { Impact, StepResult } from "../../cluster/results/impact.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { groupBy } from "../../model/collections.ts";
import { plural } from "../../model/phrase.ts";
import type { Stuck } from "../../model/timeline.ts";
import { workloadKey } from "../run/placement.ts";
import type { Draw } from "../run/rerun.ts";
import type { Trial } from "./trials.ts";

const RESULTS = ["finishes", "strands", "stops", "sticks"] as const;

/** The worst of a workload's trials of one disruption. */
export interface SafetyCell {
  /** `strands`: the disruption runs its course, but a pod is not replaced. `stops`: a pool's upgrade does not finish, which fails no check, since its settings are assumed. */
  result: (typeof RESULTS)[number];
  /** The fewest pods available in any trial, and how many are wanted. */
  fewest: number;
  replicas: number;
  trials: number;
  /** How many of them had this result. */
  alike: number;
  /** The step of the worst trial: "Drain node-1". */
  title: string;
  /** As a clause, unless it finishes. */
  cause?: string;
  /** What the scheduler says of the pod that has no node. */
  message?: string;
  /** The setting to look at first, by its upstream name. */
  setting?: string;
  line?: number;
  draw: Draw;
}

export function gravityOf({ result }: SafetyCell): number {
  return RESULTS.indexOf(result);
}

function whyNotEvicted(count: number, { plane }: LiveCluster): string {
  return plane.cluster.nodes().some(({ state }) => state.ready)
    ? `${plural(count, "pod tolerates", "pods tolerate")} an unreachable node for longer than the default, and ${count === 1 ? "is" : "are"} not evicted`
    : "every node is down";
}

function beyondRoom({ record: { autoscaled }, after }: Impact): Partial<Stuck> {
  const { max, maxField: field } = autoscaled!;
  return {
    reason: `there is room for ${after} of ${plural(max, "replica")}`,
    setting: String(field.path.at(-1)),
    field,
  };
}

/** What the trial that has just been played did to each workload that it touched or, by preemption, disturbed. */
export function cellsOf(
  cluster: LiveCluster,
  { playedStep, impacts }: StepResult,
  trial: Trial,
  draw: Draw,
  manifest: Manifest,
): Map<number, SafetyCell> {
  const { stuck } = playedStep;
  const title = trial.at ? `${playedStep.title}, ${trial.at.words}` : playedStep.title;
  const bySubject = groupBy(stuck, ({ subject }) => subject);
  const drains = stuck
    .filter(({ kind }) => kind === "drain")
    .flatMap((drain) => drain.causes ?? [drain])
    .reverse();
  const unmoved = new Map(drains.flatMap((drain) => drain.pods.map((pod) => [cluster.workloadOf(pod)!, drain])));
  const cells = new Map<number, SafetyCell>();

  for (const workload of new Set([...trial.workloads, ...impacts.keys(), ...unmoved.keys()])) {
    const impact = impacts.get(workload) ?? cluster.untouched(workload);
    const { record, before: available, fewest, after: left } = impact;
    // A lone pod has no replicas to count, but a budget over it can still stop a drain.
    const isConcerned = record.kind !== "Pod" && (trial.workloads.has(workload) || fewest < available);
    // An upgrade that sticks says nothing of those that it did not reach, or did not finish with.
    if ((!isConcerned || playedStep.upgrade?.stuckAt) && !unmoved.has(workload)) continue;
    // Under OnDelete, or behind a partition, a rollout replaces nothing, so it shows nothing.
    if (trial.disruption === "rollout" && !impacts.has(workload) && !bySubject.has(workloadKey(record))) continue;
    // Workloads of different kinds may share a name.
    const own = bySubject
      .get(workloadKey(record))
      ?.find(({ pods: [pod] }) => !pod || cluster.workloadOf(pod) === workload);
    const stranded = impact.pending.length - impact.pendingBefore;
    let [result, why]: [SafetyCell["result"], Partial<Stuck> | undefined] = ["finishes", undefined];
    if (unmoved.has(workload)) [result, why] = [playedStep.upgrade ? "stops" : "sticks", unmoved.get(workload)];
    else if ((own?.kind === "rollout" || own?.refusal) && trial.disruption === "rollout")
      [result, why] = ["sticks", own];
    else if (trial.disruption === "scaleUp" && trial.workloads.has(workload) && (own || stranded > 0))
      [result, why] = ["sticks", own?.refusal ? own : beyondRoom(impact)];
    else if (own?.kind === "replacement" || (own?.refusal && left < available)) [result, why] = ["strands", own];
    else if (stranded > 0)
      [result, why] = ["strands", { reason: `${plural(stranded, "pod has", "pods have")} no node` }];
    else if ("fail" in trial.step && left < available && record.kind !== "DaemonSet")
      [result, why] = ["strands", own ?? { reason: whyNotEvicted(available - left, cluster) }];
    const cause = why && {
      cause: why.reason,
      setting: why.setting,
      line: why.field && manifest.locate(why.field)?.line,
      message: impact.message,
    };
    const isScaled = trial.disruption === "scaleUp" && trial.workloads.has(workload);
    const counts = isScaled
      ? { fewest: left, replicas: record.autoscaled!.max }
      : { fewest, replicas: impact.replicas };
    cells.set(workload, { result, ...counts, trials: 1, alike: 1, title, draw, ...cause });
  }
  return cells;
}
