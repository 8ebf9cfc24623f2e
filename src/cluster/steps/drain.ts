// Follows k8s.io/kubectl/pkg/drain/drain.go and filters.go.
import { groupBy } from "../../model/collections.ts";
import { within } from "../../model/field.ts";
import { bareName, listOf, plural } from "../../model/phrase.ts";
import type { Stuck } from "../../model/timeline.ts";
import { CORDON } from "../../scheduler/plugins/node-unschedulable.ts";
import { describeUnavailable } from "../controllers/stuck.ts";
import { addTaints } from "../controllers/taint-eviction.ts";
import type { Cluster } from "../state/cluster.ts";
import { evictionBlockers, isMirror } from "../state/eviction.ts";
import { type ClusterNode, type ClusterPod, isAvailable, type Work } from "../state/pods-and-nodes.ts";
import type { StepContext } from "./context.ts";

export function cordon(cluster: Cluster, node: ClusterNode): void {
  addTaints(cluster, node, [CORDON], { unschedulable: true });
}

type Cause = Pick<Stuck, "reason" | "setting" | "field">;

const MOST_CAUSES = 3;

function whyStuck(cluster: Cluster, pod: ClusterPod): Cause {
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

function whyBack({ key, template, source }: ClusterPod): Cause {
  const setting = template.spec.nodeName ? "nodeName" : "tolerations";
  const why = template.spec.nodeName ? "names the node" : "tolerates the cordon";
  return { reason: `${bareName(key)} ${why}, and comes back`, setting, field: within(source, setting) };
}

/** `left` would not go, and `back` have taken the place of some that went. Each budget is a cause of its own. */
function stuckDrain(cluster: Cluster, subject: string, left: ClusterPod[], back: ClusterPod[]): Stuck | undefined {
  const byBudget = groupBy(left, (pod) =>
    evictionBlockers(cluster, pod)
      .map(({ name }) => name)
      .join(),
  );
  const keysOf = (pods: ClusterPod[]): string[] => pods.map(({ key }) => key);
  const causes = [
    ...[...byBudget.values()].map((pods) => ({ ...whyStuck(cluster, pods[0]!), pods: keysOf(pods) })),
    ...[...groupBy(back, ({ owner }) => owner).values()].map((pods) => ({ ...whyBack(pods[0]!), pods: keysOf(pods) })),
  ];
  if (!causes[0]) return undefined;
  const told = causes.slice(0, MOST_CAUSES).map(({ reason }) => reason);
  if (causes.length > MOST_CAUSES)
    told.push(
      `there ${causes.length - MOST_CAUSES === 1 ? "is" : "are"} ${plural(causes.length - MOST_CAUSES, "more cause")}`,
    );
  const several = causes.length > 1 && { causes };
  return {
    kind: "drain",
    subject,
    ...causes[0],
    reason: told.join("; and "),
    pods: keysOf([...left, ...back]),
    ...several,
  };
}

function isEvicted(pod: ClusterPod): boolean {
  return pod.owner.record.kind !== "DaemonSet" && !isMirror(pod);
}

/** Evicts from cordoned nodes, retrying for as long as that gets anywhere. Gives the pods that would not go. */
export function* evictFrom(nodes: readonly ClusterNode[], { reconciler }: StepContext): Work<ClusterPod[]> {
  const { cluster } = reconciler.plane;
  const leaving = nodes.flatMap(({ pods }) => pods.filter(isEvicted));
  for (let before = -1; before !== cluster.changes; yield* reconciler.settle()) {
    before = cluster.changes;
    for (const pod of leaving)
      if (!pod.gone && evictionBlockers(cluster, pod).length === 0) cluster.deletePod(pod, "drained");
  }
  return leaving.filter(({ gone }) => !gone);
}

/** Undefined if the node is empty now. `left` are the pods that `evictFrom` gave. */
export function undrained(cluster: Cluster, node: ClusterNode, left: readonly ClusterPod[]): Stuck | undefined {
  const byStaying = groupBy(node.pods.filter(isEvicted), (pod) => left.includes(pod));
  return stuckDrain(cluster, node.state.name, byStaying.get(true) ?? [], byStaying.get(false) ?? []);
}

export function notesOnEvicting(nodes: readonly ClusterNode[]): string[] {
  const leaving = nodes.flatMap(({ pods }) => pods.filter(isEvicted));
  const lone = leaving.filter(({ owner }) => owner.record.kind === "Pod").map(({ key }) => bareName(key));
  const losesData = leaving.some(({ template }) => template.spec.volumes?.some(({ emptyDir }) => emptyDir));
  return [
    ...(lone.length > 0 ? [`--force is assumed: nothing will replace ${listOf(lone)}.`] : []),
    ...(losesData ? ["--delete-emptydir-data is assumed."] : []),
  ];
}

/** As `kubectl drain --ignore-daemonsets --delete-emptydir-data --force`. */
export function* drain(node: ClusterNode, context: StepContext): Work {
  const { reconciler, playedStep } = context;
  const { cluster } = reconciler.plane;
  cordon(cluster, node);
  playedStep.notes.push(...notesOnEvicting([node]));
  const stuck = undrained(cluster, node, yield* evictFrom([node], context));
  if (stuck) playedStep.stuck.push(stuck);
}
