// Tells an object that is written only in part from a whole one.
import type { Path } from "../../model/field.ts";
import { type Candidate, isDeletion, POD } from "../reading/candidate.ts";
import { valueAt } from "../text/value.ts";

/** The kinds that `assumeAround` can complete. */
export const SELECTING = ["Deployment", "StatefulSet", "ReplicaSet", "DaemonSet"];

/** What a whole object of these kinds has, and a patch of one seldom repeats. */
const ANCHORS: Partial<Record<string, string>> = {
  PodDisruptionBudget: "selector",
  HorizontalPodAutoscaler: "scaleTargetRef",
  CronJob: "schedule",
};

export function hasTemplate({ kind }: Pick<Candidate, "kind">): boolean {
  return SELECTING.includes(kind) || kind === "Job";
}

export function podPathOf(candidate: Candidate): Path | undefined {
  if (candidate.kind === "Pod") return ["spec"];
  return hasTemplate(candidate) ? POD : undefined;
}

export function lacksImages({ value }: Candidate, pod: Path): boolean {
  const containers = valueAt(value, [...pod, "containers"]);
  return !Array.isArray(containers) || containers.some((container) => !valueAt(container, ["image"]));
}

export function lacksSelector({ kind, value }: Candidate): boolean {
  return SELECTING.includes(kind) && !valueAt(value, ["spec", "selector"]);
}

/** Whether it lacks something that no whole object of its kind can. */
export function isPartial(candidate: Candidate): boolean {
  const pod = podPathOf(candidate);
  return pod !== undefined && (lacksSelector(candidate) || lacksImages(candidate, pod));
}

export function mayBePatch(candidate: Candidate): boolean {
  const anchor = ANCHORS[candidate.kind];
  if (
    candidate.source.mount ||
    isDeletion(candidate) ||
    typeof valueAt(candidate.value, ["metadata", "name"]) !== "string"
  )
    return false;
  return anchor ? valueAt(candidate.value, ["spec", anchor]) === undefined : isPartial(candidate);
}
