// The decision that a sweep follows from value to value.
import type { Simulation } from "../../cluster/results/simulation.ts";
import { countOf } from "../../model/collections.ts";
import type { Knob } from "../knobs/knob.ts";
import { workloadKey } from "../run/placement.ts";
import { headlineOf } from "../why/headline.ts";

/** Decisions are renumbered by a change, so one is known by its pod and by how many attempts came before. */
export interface SweepFocus {
  pod: string;
  attempt: number;
  workload: number;
  workloadKey: string;
}

/** The pod that the headline remarks on, unless the knob belongs to another workload: then that one's last. */
function likeliestDecision(simulation: Simulation, { field }: Knob): number {
  const timeline = simulation.timeline();
  const { name, workload } = timeline.pods;
  const owner = timeline.workloads.findIndex(({ source }) => source?.object === field.object);
  const { pod } = headlineOf(timeline);
  const isRemarked = pod !== undefined && (owner < 0 || workload[pod] === owner);
  const wanted = new Set(isRemarked ? [name[pod]] : name.filter((_, index) => workload[index] === owner));
  const { decisions } = simulation.outcome;
  const found = decisions.findLastIndex((decision) => wanted.has(decision.pod));
  return found < 0 ? decisions.length - 1 : found;
}

export function focusOf(
  simulation: Simulation,
  knob: Knob,
  decision = likeliestDecision(simulation, knob),
): SweepFocus | undefined {
  const { decisions } = simulation.outcome;
  const pod = decisions[decision]?.pod;
  if (pod === undefined) return undefined;
  const { pods, workloads } = simulation.timeline();
  const workload = pods.workload[pods.name.indexOf(pod)]!;
  const attempt = countOf(decisions.slice(0, decision), (earlier) => earlier.pod === pod);
  return { pod, attempt, workload, workloadKey: workloadKey(workloads[workload]!) };
}

/** The same attempt in another run, or the pod's last if it needs fewer there. */
export function decisionIn({ outcome }: Simulation, { pod, attempt }: SweepFocus): number | undefined {
  const attempts = outcome.decisions.flatMap((decision, index) => (decision.pod === pod ? index : []));
  return attempts[attempt] ?? attempts.at(-1);
}
