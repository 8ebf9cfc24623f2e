// All that is said of a concern.
import type { BlockingBudget } from "../../cluster/results/blocking-budgets.ts";
import type { Simulation } from "../../cluster/results/simulation.ts";
import { frameAt } from "../../model/frame.ts";
import { bareName, listOf, plural, shortName } from "../../model/phrase.ts";
import { shortReason } from "../../model/rejection-words.ts";
import { shortNodeName } from "../../model/short-names.ts";
import { driftSentence } from "../drift/words.ts";
import { wordsOf } from "../findings/words.ts";
import { workloadKey } from "../run/placement.ts";
import { closestNode, lackOf } from "../why/closest.ts";
import { groupRejections } from "../why/ranking.ts";
import type { Concern, ConcernKind } from "./concern.ts";

export interface ConcernWords {
  /** What is wrong, to be read after the workload's name. */
  what: string;
  /** A sentence or two. */
  cause: string;
}

function whyPending(pod: number, simulation: Simulation): string {
  const timeline = simulation.timeline();
  const decision = frameAt(timeline).podDecision[pod]!;
  if (decision < 0) return "The scheduler has not tried to place it.";
  const explanation = simulation.explain(decision);
  const reasons = [...new Set(groupRejections(explanation).map(({ cause }) => shortReason(cause)))];
  const closest = closestNode(simulation, explanation);
  if (!closest) return explanation.message ?? "No node fits.";
  const nearest =
    closest.shortfalls.length > 0 && ` The closest, ${shortNodeName(timeline, closest.node)}, ${lackOf(closest)}.`;
  return `No node fits: ${listOf(reasons, 3)}.${nearest || ""}`;
}

function whyBlocking({ name, overlaps, unscaled, healthy, desired, selected }: BlockingBudget): string {
  const budget = `The budget ${bareName(name)}`;
  if (overlaps) return `${budget} and ${bareName(overlaps)} cover the same pods, and no pod with two can be evicted.`;
  if (unscaled) return `${budget} counts replicas, which a ${unscaled} has not, so it allows no eviction.`;
  if (healthy > desired) return `${budget} is listed as allowing no eviction.`;
  if (desired >= selected) return `${budget} wants ${desired} of ${plural(selected, "pod")} up, so none may ever go.`;
  return `${budget} wants ${plural(desired, "pod")} up and has ${healthy}, so none may go until more are Ready.`;
}

const WORDS: { [Kind in ConcernKind]: (concern: Concern<Kind>, simulation: Simulation) => ConcernWords } = {
  fault: ({ finding, pod }, simulation) =>
    finding.kind === "pending" && pod !== undefined
      ? { what: `has ${plural(finding.count, "pod")} Pending`, cause: whyPending(pod, simulation) }
      : { what: "is in trouble", cause: `${wordsOf(finding).sentence}.` },
  drift: (concern, simulation) => ({
    what: concern.drift.required ? "breaks its own rule" : "is spread less evenly than it prefers",
    cause: driftSentence(concern.drift, concernSubject(concern, simulation)),
  }),
  rule: ({ warning }) => ({ what: "has a rule that matches nothing", cause: warning.message }),
  "one-node": ({ node, replicas }, simulation) => ({
    what: "is all on one node",
    cause: `Its ${replicas} available pods go down with ${shortNodeName(simulation.timeline(), node)}.`,
  }),
  "one-zone": ({ zone, replicas }) => ({
    what: "is all in one zone",
    cause: `Its ${replicas} available pods go down with ${zone}.`,
  }),
  budget: ({ budget, nodes }) => ({
    what: `blocks every drain of ${plural(nodes, "node")}`,
    cause: whyBlocking(budget),
  }),
  "one-replica": ({ node }, simulation) => ({
    what: "has only one pod available",
    cause: `It goes down when ${shortNodeName(simulation.timeline(), node)} is drained or lost.`,
  }),
};

export function concernWords<Kind extends ConcernKind>(concern: Concern<Kind>, simulation: Simulation): ConcernWords {
  return WORDS[concern.kind](concern, simulation);
}

export function concernSubject({ workload }: Concern, simulation: Simulation): string {
  const record = simulation.timeline().workloads[workload ?? -1];
  return record ? shortName(workloadKey(record)) : "The scenario";
}
