import { countOf } from "../../model/collections.ts";
import { listOf, plural, shortName } from "../../model/phrase.ts";
import { cannotTell } from "../findings/unchecked.ts";
import type { Disruption } from "./disruptions.ts";
import type { Safety } from "./safety.ts";
import type { SafetyCell } from "./table.ts";

export const DISRUPTION_TITLES: Record<Disruption, string> = {
  rollout: "Rollout",
  drain: "Node drain",
  nodeLoss: "Node loss",
  zoneLoss: "Zone loss",
  scaleUp: "Most replicas",
  upgrade: "Pool upgrade",
};

export function resultWords({ result }: Pick<SafetyCell, "result">, disruption: Disruption): string {
  if (result === "strands") return "not replaced";
  if (disruption === "scaleUp") return result === "finishes" ? "fit" : "do not fit";
  return result === "finishes" && disruption.endsWith("Loss") ? "recovers" : result;
}

type Judged = Omit<Safety, "notes">;

function failuresOf({ faults, expectations, rows }: Judged): string[] {
  const count = (disruption: Disruption): number =>
    countOf(rows, ({ cells }) => cells[disruption]?.result === "sticks");
  const failed = countOf(expectations, ({ holds }) => !holds);
  return [
    faults.length > 0 && `its own run has ${plural(faults.length, "fault")}`,
    failed > 0 && plural(failed, "expectation fails", "expectations fail"),
    count("rollout") > 0 && plural(count("rollout"), "rollout sticks", "rollouts stick"),
    count("drain") > 0 && `${plural(count("drain"), "workload stops", "workloads stop")} a drain`,
    count("scaleUp") > 0 && `${plural(count("scaleUp"), "workload")} cannot scale to the most replicas`,
  ].filter((part) => typeof part === "string");
}

/** A Job serves nobody, so a moment without its pod is no outage. */
export function isJob(kind: string): boolean {
  return kind === "Job" || kind === "CronJob";
}

/** What does not fail the check, but keeps it from being green. */
function cautionsOf({ rows, unchecked }: Judged): string[] {
  const having = (test: (cell: SafetyCell) => boolean, jobs = false): string[] =>
    rows
      .filter(({ kind }) => isJob(kind) === jobs)
      .filter(({ cells }) => Object.values(cells).some(test))
      .map(({ workload }) => shortName(workload));
  const down = having(({ fewest, replicas }) => fewest === 0 && replicas > 0);
  const failing = having(({ result }) => result === "strands", true);
  const [jobs, lose] = failing.length === 1 ? ["Job", "it loses"] : ["Jobs", "they lose"];
  return [
    down.length > 0 && `${listOf(down, 3)} can have no pod up`,
    having(({ result }) => result === "strands").length > 0 && "some pods are not replaced",
    failing.length > 0 && `the ${jobs} ${listOf(failing, 3)} may not finish if ${lose} a pod`,
    rows.some(({ cells }) => cells.upgrade?.result === "stops") && "a pool's upgrade would not finish",
    unchecked.length > 0 && cannotTell(unchecked),
  ].filter((part) => typeof part === "string");
}

function lacksNodes({ unchecked }: Judged): boolean {
  return unchecked.some(({ mayAddNodes }) => mayAddNodes);
}

export function safetyTone(safety: Judged): "good" | "warning" | "error" {
  if (failuresOf(safety).length > 0) return lacksNodes(safety) ? "warning" : "error";
  return cautionsOf(safety).length > 0 ? "warning" : "good";
}

export function safetySentence(safety: Judged): string {
  const { passed, unchecked, trials, seeds } = safety;
  const failures = failuresOf(safety);
  if (failures.length > 0 && lacksNodes(safety))
    return `Cannot tell: Karpenter may launch nodes that were not simulated. Without them, ${listOf(failures)}.`;
  if (failures.length > 0) return `Not safe: ${listOf(failures)}.`;
  if (!passed) return `Cannot tell: ${cannotTell(unchecked)}.`;
  const cautions = cautionsOf(safety);
  const but = cautions.length > 0 ? `, but ${cautions.join(", and ")}` : "";
  if (trials === 0) return `There is no running workload to disrupt${but}.`;
  const nothing = safety.rows.some(({ cells }) => cells.upgrade?.result === "stops")
    ? "No rollout or drain"
    : "Nothing";
  return `${nothing} sticks in ${plural(trials, "trial")} over ${plural(seeds, "seed")}${but}.`;
}
