// What the selected decision made of each node, in a few words.

import type { Explanation, NodeExplanation } from "../model/explanation.ts";
import { shortReason } from "../model/rejection-words.ts";

export interface NodeLabel {
  kind: "winner" | "tied" | "fits" | "preempted" | "rejected" | "unsampled";
  total: number | null;
  /** Empty when the total says it all. */
  note: string;
}

function verdictOf(node: NodeExplanation, explanation: Explanation, tied: ReadonlySet<string>): NodeLabel {
  const { name, total, rejections, sampled } = node;
  if (name === explanation.node) {
    const notes = {
      scored: tied.size > 0 ? "won the tie" : "",
      "only-fit": "the only fit",
      nominated: "cleared for it",
    };
    return { kind: "winner", total, note: explanation.basis === "no-fit" ? "" : notes[explanation.basis] };
  }
  if (name === explanation.preemption?.node) return { kind: "preempted", total, note: "preempts here" };
  if (!sampled) return { kind: "unsampled", total, note: "not sampled" };
  if (rejections.length > 0) {
    const firsts = rejections.filter(({ plugin }, at) => plugin !== rejections[at - 1]?.plugin);
    return { kind: "rejected", total, note: firsts.map(({ cause }) => shortReason(cause)).join(", ") };
  }
  return tied.has(name) ? { kind: "tied", total, note: "tied" } : { kind: "fits", total, note: "" };
}

const known = new WeakMap<Explanation, Map<string, NodeLabel>>();

/** By node name. */
export function verdictsOf(explanation: Explanation | undefined): ReadonlyMap<string, NodeLabel> {
  if (!explanation) return new Map();
  let verdicts = known.get(explanation);
  if (!verdicts) {
    const tied = new Set(explanation.tiedWith);
    verdicts = new Map(explanation.nodes.map((node) => [node.name, verdictOf(node, explanation, tied)]));
    known.set(explanation, verdicts);
  }
  return verdicts;
}

export function describeVerdict({ kind, total, note }: NodeLabel): string {
  const points = total === null ? "" : `${total} points`;
  const phrases = {
    winner: ["chosen", points, note],
    tied: [points, "tied with the winner"],
    fits: [points || "fits"],
    preempted: ["pods are preempted here"],
    rejected: [`rejected: ${note}`],
    unsampled: [note],
  };
  return phrases[kind].filter(Boolean).join(", ");
}
