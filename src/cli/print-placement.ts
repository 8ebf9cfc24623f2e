import type { Run } from "../api/index.ts";
import { podList, podName } from "./pod-list.ts";
import { autoscalerLines, karpenterLines } from "./print-autoscaler.ts";
import { passLines, upgradeLines } from "./print-planning.ts";

const NO_ATTEMPT = "Never attempted: it has a scheduling gate, or names a scheduler or node that does not exist.";

function podsBy(pods: Run["pods"], keyOf: (pod: Run["pods"][number]) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const pod of pods) {
    const group = groups.get(keyOf(pod)) ?? [];
    group.push(pod.pod);
    groups.set(keyOf(pod), group);
  }
  return groups;
}

function nodeLines({ nodes, pods }: Run): string[] {
  const byNode = podsBy(pods, ({ node }) => node ?? "");
  const width = Math.max("NODE".length, ...nodes.map(({ name }) => name.length)) + 1;
  const rows = nodes.flatMap(({ name }) => podList(name.padEnd(width), byNode.get(name) ?? ["-"]));
  return [`${"NODE".padEnd(width)} PODS`, ...rows];
}

function pendingLines(pending: Run["pods"], { decisions }: Run): string[] {
  const lastMessages = new Map(decisions.map(({ pod, message }) => [pod, message]));
  const byReason = podsBy(pending, ({ pod }) => lastMessages.get(pod) ?? NO_ATTEMPT);
  return [...byReason].flatMap(([reason, pods]) => [...podList("Pending:", pods), `  ${reason}`]);
}

function preemptionLines({ decisions }: Run): string[] {
  return decisions.flatMap(({ pod, preemption }) =>
    preemption ? podList(`Preempted by ${podName(pod)} on ${preemption.node}:`, preemption.victims) : [],
  );
}

function noteLines({ steps }: Run): string[] {
  return steps.flatMap(({ title, notes }, index) =>
    notes.length > 0 ? [`At step ${index} (${title}):`, ...notes.map((note) => `  ${note}`)] : [],
  );
}

/** What stays stuck for the same reason over several steps is told once. */
function stuckLines({ steps }: Run): string[] {
  return steps.flatMap(({ title, stuck }, index) => {
    const told = new Set(steps[index - 1]?.stuck.map(({ subject, reason }) => `${subject} ${reason}`));
    return stuck
      .filter(({ subject, reason }) => !told.has(`${subject} ${reason}`))
      .flatMap(({ kind, subject, reason, setting }) => [
        `${kind === "admission" ? "Refused: pods" : `Stuck: the ${kind}`} of ${podName(subject)}, ${index === 0 ? "from the start" : `at step ${index} (${title})`}`,
        `  Because ${reason}.${setting ? ` Look at ${setting}.` : ""}`,
      ]);
  });
}

export function placementLines(run: Run): string[] {
  const pending = run.pods.filter(({ node }) => node === null);
  const down = run.pods.filter(({ nodeDown }) => nodeDown).map(({ pod }) => pod);
  const waiting = run.pods.filter(({ waitsForVolume, nodeDown }) => waitsForVolume && !nodeDown);
  const counts = [
    `${run.pods.length - pending.length - down.length} placed`,
    `${pending.length} pending`,
    ...(down.length > 0 ? [`${down.length} on a node that is down`] : []),
    ...(waiting.length > 0 ? [`${waiting.length} not started`] : []),
  ];
  // What needs attention comes last, where it is still on the screen after a long table.
  const sections = [
    nodeLines(run),
    noteLines(run),
    preemptionLines(run),
    pendingLines(pending, run),
    down.length > 0 ? podList("On a node that is down:", down) : [],
    waiting.map(({ pod, waitsForVolume }) => `${podName(pod)} ${waitsForVolume}.`),
    autoscalerLines(run),
    karpenterLines(run),
    ...run.upgrades.map(upgradeLines),
    ...run.descheduler.map(passLines),
    stuckLines(run),
    [`${counts.join(", ")}.`],
  ];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}
