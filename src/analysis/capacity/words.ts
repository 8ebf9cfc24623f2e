import { figure, listOf, plural, shortName } from "../../model/phrase.ts";
import { formatAmount } from "../../model/quantity.ts";
import type { PoolCapacity, PoolSize } from "./pool.ts";
import type { PoolGoal } from "./pool-trials.ts";
import type { ReplicaCapacity } from "./replicas.ts";
import type { StrandedResource } from "./stranded.ts";

export const GOAL_TITLES: Record<PoolGoal, string> = {
  place: "To place every pod",
  drain: "To survive any node's drain",
  zoneLoss: "To survive a zone's loss",
};

export function replicasSentence({ workload, replicas, fits, exact }: ReplicaCapacity): string {
  const margin = fits >= replicas ? `${figure(fits - replicas)} more than` : `${figure(replicas - fits)} short of`;
  const now = fits === replicas ? "which is what it has now" : `${margin} the ${figure(replicas)} that it has now`;
  return `${exact ? "" : "At least "}${plural(fits, "replica")} of ${shortName(workload)} ${fits === 1 ? "fits" : "fit"}, ${now}.`;
}

export function poolSentence({ pool, nodes }: PoolCapacity): string {
  return `The pool ${pool} has ${plural(nodes, "node")}.`;
}

export function sizeWords({ nodes, beyond }: PoolSize): string {
  if (beyond.length === 0) return plural(nodes, "node");
  const names = listOf(
    beyond.map(({ subject }) => shortName(subject)),
    3,
  );
  return `no number will do for ${names}; ${plural(nodes, "node")} for the rest`;
}

export function strandedSentence({ resource, amount, free, causes }: StrandedResource): string {
  const why = causes.map(({ lacks, nodes }) => {
    const on = `on ${listOf(nodes, 3)}`;
    if (lacks === null) return `${on}, taints or labels keep off every pod that asks for it`;
    if (lacks === resource) return `${on}, it is less than any pod asks for`;
    return `${on}, ${lacks === "pods" ? "the pod slots have" : `${lacks} has`} run out`;
  });
  const told = (size: number): string => (resource === "cpu" ? String(size / 1000) : formatAmount(resource, size));
  return `${told(amount)} of the ${told(free)} free ${resource === "cpu" ? "CPU" : resource} is stranded: ${why.join("; ")}.`;
}
