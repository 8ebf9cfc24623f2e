import type { Observation } from "../../model/outcome.ts";
import type { DecisionRecord } from "../control-plane/scheduling-queue.ts";
import type { ClusterPod } from "../state/pods-and-nodes.ts";

/** Wordings of other versions, and 1.34's. */
const REWORDINGS: readonly [RegExp, string][] = [
  [/had (untolerated )?taints?\b.*/, "had untolerated taint(s)"],
  [/didn't match (node selector|Pod's node affinity)$/, "didn't match Pod's node affinity/selector"],
  [/had volume node affinity conflict/, "didn't match PersistentVolume's node affinity"],
];

/** The nodes counted for each reason. What preemption adds is left out. */
export function reasonsIn(message: string): Map<string, number> {
  const [, body = message] = /^0\/\d+ nodes are available: (.*?)\.(?: |$)/s.exec(message) ?? [];
  const counts = new Map<string, number>();
  for (const entry of body.split(/, (?=\d+ )/)) {
    const [, count = "0", worded = entry] = /^(\d+) (.*)$/s.exec(entry) ?? [];
    const reason = REWORDINGS.reduce((text, [pattern, wording]) => text.replace(pattern, wording), worded);
    counts.set(reason, (counts.get(reason) ?? 0) + Number(count));
  }
  // Older versions add this line to every more exact one about pod affinity.
  counts.delete("node(s) didn't match pod affinity/anti-affinity rules");
  return counts;
}

function gist(message: string): string {
  return `${/^0\/(\d+) nodes/.exec(message)?.[1]} ${[...reasonsIn(message)].sort()}`;
}

/** What the real scheduler said of a listed pod that it could not place. */
export function schedulerMessageOf({ listed }: ClusterPod): string | undefined {
  const condition = listed?.status?.conditions?.find(({ type }) => type === "PodScheduled");
  return condition?.reason === "SchedulingGated" ? undefined : condition?.message;
}

/** For each listed pod that carries the real scheduler's message, our first word on it. */
export function observationsOf(records: readonly DecisionRecord[]): Observation[] {
  const observations = new Map<string, Observation>();
  for (const { pod, attempt } of records) {
    const theirs = schedulerMessageOf(pod);
    if (!theirs || observations.has(pod.key)) continue;
    const ours = attempt.message ?? null;
    observations.set(pod.key, { pod: pod.key, theirs, ours, agrees: ours !== null && gist(ours) === gist(theirs) });
  }
  return [...observations.values()];
}
