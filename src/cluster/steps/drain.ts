import { within } from "../../model/field.ts";
import { bareName, listOf, plural } from "../../model/phrase.ts";
import type { Stuck } from "../../model/timeline.ts";
import { MIRROR_POD } from "../../model/well-known.ts";
import { CORDON } from "../../scheduler/plugins/node-unschedulable.ts";
import type { Budget } from "../budgets.ts";
import type { Cluster } from "../cluster.ts";
import { describeUnavailable } from "../controllers/stuck.ts";
import { isAvailable, type Node, type Pod, type Work } from "../state.ts";
import { addTaints } from "../taint-eviction.ts";
import type { StepContext } from "./context.ts";

export function cordon(cluster: Cluster, node: Node): void {
  addTaints(cluster, node, [CORDON], { unschedulable: true });
}

export function isMirror({ template, listed }: Pod): boolean {
  return (
    template.annotations[MIRROR_POD] !== undefined ||
    (listed?.metadata.ownerReferences?.some(({ kind }) => kind === "Node") ?? false)
  );
}

/** The budgets that make the API server refuse to evict the pod; none if it may go. */
export function evictionBlockers(cluster: Cluster, pod: Pod): readonly Budget[] {
  const budgets = cluster.budgets.of(pod);
  const [budget] = budgets;
  if (!budget || pod.terminating || (!pod.ready && pod.listed?.status?.phase === "Pending")) return [];
  if (budgets.length > 1) return budgets;
  const { healthy, desired } = budget.status();
  const unreadyMayGo = budget.spec.unhealthyPodEvictionPolicy === "AlwaysAllow" || (healthy >= desired && desired > 0);
  return (!isAvailable(pod) && unreadyMayGo) || budget.disruptionsAllowed() > 0 ? [] : budgets;
}

function whyStuck(cluster: Cluster, pod: Pod): Pick<Stuck, "reason" | "setting" | "field"> {
  const [budget, ...others] = evictionBlockers(cluster, pod);
  if (!budget) return { reason: `${describeUnavailable(pod)}, which is down` };
  if (others.length > 0) {
    const names = listOf([budget, ...others].map(({ name }) => bareName(name)));
    return {
      reason: `${bareName(pod.key)} is under the budgets ${names}, and eviction refuses a pod that has several`,
      field: budget.source,
    };
  }
  const { healthy, desired, unscaled } = budget.status();
  const setting = budget.spec.maxUnavailable === undefined ? "minAvailable" : "maxUnavailable";
  const field = within(budget.source, "spec", setting);
  if (unscaled) {
    const reason = `the budget ${bareName(budget.name)} covers the pods of a ${unscaled}, which has no replica count, so it allows no eviction unless minAvailable is a whole number`;
    return { reason, setting, field };
  }
  const missing = [...budget.pods].find((other) => !isAvailable(other));
  const counts =
    healthy > desired ? "allows no disruption" : `needs ${plural(desired, "pod")} available and has ${healthy}`;
  const reason = `the budget ${bareName(budget.name)} ${counts}, so ${bareName(pod.key)} may not go${missing ? `; ${describeUnavailable(missing)}` : ""}`;
  return { reason, setting, field };
}

/** As `kubectl drain --ignore-daemonsets --delete-emptydir-data --force`, retrying for as long as that gets anywhere. */
export function* drain(node: Node, { runner, chapter }: StepContext): Work {
  const { cluster } = runner.plane;
  cordon(cluster, node);
  const leaving = node.pods.filter((pod) => pod.owner.record.kind !== "DaemonSet" && !isMirror(pod));
  const lone = leaving.filter(({ owner }) => owner.record.kind === "Pod").map(({ key }) => bareName(key));
  if (lone.length > 0) chapter.notes.push(`--force is assumed: nothing will replace ${listOf(lone)}.`);
  if (leaving.some(({ template }) => template.spec.volumes?.some(({ emptyDir }) => emptyDir)))
    chapter.notes.push("--delete-emptydir-data is assumed.");

  for (let before = -1; before !== cluster.changes; yield* runner.settle()) {
    before = cluster.changes;
    for (const pod of leaving)
      if (!pod.gone && evictionBlockers(cluster, pod).length === 0) cluster.deletePod(pod, "drained");
  }
  const left = leaving.filter(({ gone }) => !gone);
  if (left[0])
    chapter.stuck.push({
      kind: "drain",
      subject: node.state.name,
      pods: left.map(({ key }) => key),
      ...whyStuck(cluster, left[0]),
    });
}
