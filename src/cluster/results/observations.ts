import type { Observation } from "../../model/outcome.ts";
import type { DecisionRecord } from "../control-plane/scheduling-queue.ts";

/** Wordings of other versions, and 1.34's. */
const REWORDINGS: readonly [RegExp, string][] = [
  [/had (untolerated )?taints?\b.*/, "had untolerated taint(s)"],
  [/didn't match (node selector|Pod's node affinity)$/, "didn't match Pod's node affinity/selector"],
  [/had volume node affinity conflict/, "didn't match PersistentVolume's node affinity"],
];

/** The nodes counted for each reason, as one comparable text. What preemption adds is left out. */
function gist(message: string): string {
  const [, nodes, body = message] = /^0\/(\d+) nodes are available: (.*?)\.(?: |$)/s.exec(message) ?? [];
  const counts = new Map<string, number>();
  for (const entry of body.split(/, (?=\d+ )/)) {
    const [, count = "0", worded = entry] = /^(\d+) (.*)$/s.exec(entry) ?? [];
    const reason = REWORDINGS.reduce((text, [pattern, wording]) => text.replace(pattern, wording), worded);
    counts.set(reason, (counts.get(reason) ?? 0) + Number(count));
  }
  // Older versions add this line to every more exact one about pod affinity.
  counts.delete("node(s) didn't match pod affinity/anti-affinity rules");
  return `${nodes} ${[...counts].sort()}`;
}

/** For each listed pod that carries the real scheduler's message, our first word on it. */
export function observationsOf(records: readonly DecisionRecord[]): Observation[] {
  const observations = new Map<string, Observation>();
  for (const { pod, attempt } of records) {
    const condition = pod.listed?.status?.conditions?.find(({ type }) => type === "PodScheduled");
    const theirs = condition?.reason === "SchedulingGated" ? undefined : condition?.message;
    if (!theirs || observations.has(pod.key)) continue;
    const ours = attempt.message ?? null;
    observations.set(pod.key, { pod: pod.key, theirs, ours, agrees: ours !== null && gist(ours) === gist(theirs) });
  }
  return [...observations.values()];
}
