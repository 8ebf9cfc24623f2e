import type { Run } from "../api/index.ts";
import { podList } from "./pod-list.ts";

type Verdict = NonNullable<Run["autoscalerVerdicts"]>[number];

function verdictLines({ pods, nodes, text, remedy, reason }: Verdict): string[] {
  const advice = remedy ? [`    ${remedy}`] : [];
  if (nodes.length > 0) return [...podList("  Stays:", nodes), `    ${text} (${reason})`, ...advice];
  if (pods.length === 0) return [`  ${text}`];
  const event = reason ? [`    NotTriggerScaleUp: ${reason}`] : [];
  return [...podList("  No new node for:", pods), `    ${text}`, ...advice, ...event];
}

export function autoscalerLines({ autoscaler, autoscalerVerdicts = [] }: Run): string[] {
  const changes = (["added", "removed"] as const).flatMap((change) => {
    const nodes = autoscaler.flatMap((loop) => loop[change]);
    return nodes.length > 0 ? podList(change === "added" ? "  Added:" : "  Removed:", nodes) : [];
  });
  const lines = [...changes, ...autoscalerVerdicts.flatMap(verdictLines)];
  return lines.length > 0 ? ["Autoscaler", ...lines] : [];
}
