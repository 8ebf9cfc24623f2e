import { countOf } from "../../model/collections.ts";
import { listOf, plural } from "../../model/phrase.ts";
import type { Disruption } from "./disruptions.ts";
import type { Safety } from "./safety.ts";
import type { SafetyCell } from "./table.ts";

export const DISRUPTION_TITLES: Record<Disruption, string> = {
  rollout: "Rollout",
  drain: "Node drain",
  nodeLoss: "Node loss",
  zoneLoss: "Zone loss",
};

export function resultWords({ result }: Pick<SafetyCell, "result">, disruption: Disruption): string {
  if (result === "strands") return "not replaced";
  return result === "finishes" && disruption.endsWith("Loss") ? "recovers" : result;
}

export function safetySentence({ passed, faults, expectations, rows, trials, seeds }: Omit<Safety, "notes">): string {
  const tried = `${plural(trials, "trial")} over ${plural(seeds, "seed")}`;
  const count = (disruption: Disruption): number =>
    countOf(rows, ({ cells }) => cells[disruption]?.result === "sticks");
  if (passed) {
    if (trials === 0) return "There is no running workload to disrupt.";
    const strands = rows.some(({ cells }) => Object.values(cells).some(({ result }) => result === "strands"));
    return `Nothing sticks in ${tried}${strands ? ", but some pods are not replaced" : ""}.`;
  }
  const failed = countOf(expectations, ({ holds }) => !holds);
  const parts = [
    faults.length > 0 && `its own run has ${plural(faults.length, "fault")}`,
    failed > 0 && plural(failed, "expectation fails", "expectations fail"),
    count("rollout") > 0 && plural(count("rollout"), "rollout sticks", "rollouts stick"),
    count("drain") > 0 && `${plural(count("drain"), "workload stops", "workloads stop")} a drain`,
  ];
  return `Not safe: ${listOf(parts.filter((part) => typeof part === "string"))}.`;
}
