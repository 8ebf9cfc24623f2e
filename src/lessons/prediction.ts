import type { Simulation } from "../cluster/results/simulation.ts";
import type { Explanation } from "../model/explanation.ts";
import { findByName } from "../model/find-by-name.ts";
import type { Lesson } from "../model/lesson.ts";
import { bareName, listOf } from "../model/phrase.ts";

export interface Prediction {
  question: string;
  /** The point in the timeline at which it is asked, and the one that shows the answer. */
  askAt: number;
  showAt: number;
  /** Any of these is right. With none, the right answer is `otherwise`. */
  nodes: string[];
  otherwise: string;
  /** The tab that has the reasons. */
  panel: "why" | "autoscaler";
  /** The answer as a sentence. */
  answer: string;
}

/** The first decision on the pod that the lesson asks about. */
export function predictedDecision({ predict }: Lesson, simulation: Simulation): Explanation | undefined {
  const [first] = findByName([...simulation.outcome.decisions.entries()], predict?.pod ?? "", ([, { pod }]) => pod);
  return first && simulation.explain(first[0]);
}

function answerOf({ pod, node, tiedWith, preemption }: Explanation): string {
  if (preemption) return `${bareName(pod)} preempts on ${preemption.node}.`;
  if (!node) return `${bareName(pod)} stays Pending.`;
  return `${bareName(pod)} lands on ${node}${tiedWith.length > 0 ? `, in a tie with ${listOf(tiedWith)}` : ""}.`;
}

/** Undefined when the lesson asks nothing, or asks about a pod that the run never schedules. */
export function predictionOf(lesson: Lesson, simulation: Simulation): Prediction | undefined {
  if (!lesson.predict) return undefined;
  const { question, pod } = lesson.predict;
  const { decisionEvents, playedSteps, nodes: everyNode } = simulation.timeline();
  if (pod === undefined) {
    const left = new Set(simulation.outcome.nodes.map(({ name }) => name));
    const nodes = everyNode.map(({ name }) => name).filter((name) => !left.has(name));
    const answer = nodes.length === 0 ? "No node is removed." : `The cluster loses ${listOf(nodes)}.`;
    return {
      question,
      askAt: playedSteps[0]?.end ?? 0,
      showAt: playedSteps.at(-1)?.end ?? 0,
      nodes,
      otherwise: "None",
      panel: "autoscaler",
      answer,
    };
  }
  const explanation = predictedDecision(lesson, simulation);
  if (!explanation) return undefined;
  const askAt = decisionEvents[explanation.decision]!;
  const chosen = explanation.node ?? explanation.preemption?.node;
  const nodes = chosen ? [chosen, ...explanation.tiedWith] : [];
  return {
    question,
    askAt,
    showAt: askAt + 1,
    nodes,
    otherwise: "It stays Pending",
    panel: "why",
    answer: answerOf(explanation),
  };
}
