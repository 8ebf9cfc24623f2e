// The node that comes nearest to taking a Pending pod, and what it lacks.
import type { Simulation } from "../../cluster/results/simulation.ts";
import { sumOf } from "../../model/collections.ts";
import type { Explanation, NodeExplanation, Shortfall } from "../../model/explanation.ts";
import { listOf } from "../../model/phrase.ts";
import { formatAmount } from "../../model/quantity.ts";
import type { RejectionCause } from "../../model/rejection.ts";
import { shortReason } from "../../model/rejection-words.ts";

export interface Closest {
  node: string;
  shortfalls: Shortfall[];
  /** What rules it out besides. */
  others: RejectionCause[];
}

function otherCauses({ rejections }: NodeExplanation): RejectionCause[] {
  return rejections.map(({ cause }) => cause).filter(({ kind }) => kind !== "insufficient");
}

/** A resource counts by the share of the request that is missing, and any other reason as a whole one. */
function distanceOf({ shortfalls, others }: Closest): number {
  return others.length + sumOf(shortfalls, ({ missing, request }) => Math.min(1, missing / request));
}

/** Undefined unless the pod fits nowhere. Of equals, the first. */
export function closestNode(simulation: Pick<Simulation, "breakdown">, explanation: Explanation): Closest | undefined {
  if (explanation.basis !== "no-fit" || explanation.preemption) return undefined;
  let closest: Closest | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const node of explanation.nodes) {
    const others = otherCauses(node);
    if (node.rejections.length === 0 || others.length >= least) continue;
    const shortfalls = simulation
      .breakdown(explanation.decision, node.name)
      .rejections.flatMap(({ evidence }) => evidence.flatMap(({ shortfall }) => shortfall ?? []));
    const candidate = { node: node.name, shortfalls, others };
    if (distanceOf(candidate) < least) [closest, least] = [candidate, distanceOf(candidate)];
  }
  return closest;
}

/** "lacks 400m CPU and 1Gi memory", to be read after the node's name. */
export function lackOf({ shortfalls, others }: Closest): string {
  const amounts = shortfalls.map(
    ({ resource, missing }) => `${formatAmount(resource, missing)} ${resource === "cpu" ? "CPU" : resource}`,
  );
  const reasons = listOf([...new Set(others.map(shortReason))]);
  if (amounts.length > 0) return `lacks ${listOf(amounts)}${reasons && `, and is ruled out besides: ${reasons}`}`;
  return others.some(({ kind }) => kind === "too-many-pods")
    ? `is ruled out only by this: ${reasons}`
    : `has the room, and is ruled out only by this: ${reasons}`;
}
