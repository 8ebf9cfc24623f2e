import type { Taint, Toleration } from "./pod.ts";

export function tolerates({ key, operator, value = "", effect }: Toleration, taint: Taint): boolean {
  if (effect && effect !== taint.effect) return false;
  if (key && key !== taint.key) return false;
  // Their gate is closed in every release.
  if (operator === "Gt" || operator === "Lt") return false;
  return operator === "Exists" || value === (taint.value ?? "");
}

export function isTolerated(taint: Taint, tolerations: readonly Toleration[]): boolean {
  return tolerations.some((toleration) => tolerates(toleration, taint));
}

/** The first taint that keeps a pod with these tolerations off the node. */
export function repellingTaint(taints: readonly Taint[], tolerations: readonly Toleration[]): Taint | undefined {
  return taints.find((taint) => taint.effect !== "PreferNoSchedule" && !isTolerated(taint, tolerations));
}

export function formatTaint({ key, value, effect }: Taint): string {
  return `${key}${value ? `=${value}` : ""}:${effect}`;
}

/** Less the taints that Kubernetes adds for a node's state, such as a cordon or an outage. */
export function ownTaints(taints: readonly Taint[]): Taint[] {
  return taints.filter(({ key }) => !key.startsWith("node.kubernetes.io/"));
}
