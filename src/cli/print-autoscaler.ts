import { describeCost, formatPrice, groupBy } from "../api/answer-words.ts";
import type { Run } from "../api/index.ts";
import { podList } from "./pod-list.ts";

type Verdict = NonNullable<Run["autoscalerVerdicts"]>[number];

function verdictLines({ pods, nodes, text, remedy, reason }: Verdict, eventName = ""): string[] {
  const advice = remedy ? [`    ${remedy}`] : [];
  if (nodes.length > 0) return [...podList("  Stays:", nodes), `    ${text} (${reason})`, ...advice];
  if (pods.length === 0) return [`  ${text}`];
  const event = reason ? [`    ${eventName}${reason}`] : [];
  return [...podList("  No new node for:", pods), `    ${text}`, ...advice, ...event];
}

export function karpenterLines({ karpenter, karpenterVerdicts = [], cost }: Run): string[] {
  const claims = karpenter.flatMap((round) => round.claims);
  const offerOf = ({ type, capacityType, price }: (typeof claims)[number]): string =>
    `${type}, ${capacityType}, ${formatPrice(price)}`;
  const removals = karpenter.flatMap(({ disrupted, expired = [] }) => [
    ...(disrupted?.nodes.map((node) => ({ node, reason: disrupted.reason })) ?? []),
    ...expired.map((node) => ({ node, reason: "Expired" })),
  ]);
  const lines = [
    ...[...groupBy(claims, offerOf)].flatMap(([offer, alike]) =>
      podList(
        `  Launched (${offer}):`,
        alike.map(({ node }) => node),
      ),
    ),
    ...[...groupBy(removals, ({ reason }) => reason)].flatMap(([reason, alike]) =>
      podList(
        `  ${reason}:`,
        alike.map(({ node }) => node),
      ),
    ),
    ...karpenterVerdicts.flatMap((verdict) => verdictLines(verdict)),
    ...(cost ? [`  Cost: ${describeCost(cost)}`] : []),
  ];
  return lines.length > 0 ? ["Karpenter", ...lines] : [];
}

export function autoscalerLines({ autoscaler, autoscalerVerdicts = [] }: Run): string[] {
  const changes = (["added", "removed"] as const).flatMap((change) => {
    const nodes = autoscaler.flatMap((loop) => loop[change]);
    return nodes.length > 0 ? podList(change === "added" ? "  Added:" : "  Removed:", nodes) : [];
  });
  const lines = [...changes, ...autoscalerVerdicts.flatMap((verdict) => verdictLines(verdict, "NotTriggerScaleUp: "))];
  return lines.length > 0 ? ["Autoscaler", ...lines] : [];
}
