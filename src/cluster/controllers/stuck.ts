import { within } from "../../model/field.ts";
import { bareName, plural } from "../../model/phrase.ts";
import type { Stuck } from "../../model/timeline.ts";
import { describeVolumeWait } from "../../model/volume-wait.ts";
import type { Deployment } from "../../model/workloads.ts";
import { type ClusterPod, isActive, isAvailable, isPending } from "../state/pods-and-nodes.ts";
import type { Definition } from "./controller.ts";
import { allowancesOf, DEFAULT_ALLOWANCE } from "./rolling-update.ts";

/** As a clause: "web-3 has no node". */
export function describeUnavailable(pod: ClusterPod): string {
  const name = bareName(pod.key);
  if (!pod.node) return `${name} has no node`;
  if (pod.terminating) return `${name} stays Terminating on ${pod.node.state.name}`;
  if (pod.wait) return `${name} ${describeVolumeWait(pod.wait)}`;
  return pod.node.state.ready ? `${name} is not Ready` : `${name} is on ${pod.node.state.name}, which is down`;
}

function describeWait(waiting: readonly ClusterPod[], noun: string): string {
  if (!waiting.every(isPending)) return describeUnavailable(waiting.find(({ node }) => node)!);
  return waiting.length === 1 ? `the ${noun} has no node` : `${plural(waiting.length, noun)} have no node`;
}

/** Why a Deployment's rollout has stopped, given the pods of its latest revision and the others. */
export function stuckDeployment(
  { object, source }: Definition<Deployment>,
  replicas: number,
  latest: readonly ClusterPod[],
  old: readonly ClusterPod[],
): Omit<Stuck, "subject"> | undefined {
  const because = (reason: string, pods: readonly ClusterPod[], ...path: string[]): Omit<Stuck, "subject"> => ({
    kind: "rollout",
    reason,
    setting: path.at(-1),
    field: source && within(source, "spec", ...path),
    pods: pods.map(({ key }) => key),
  });
  const { strategy, paused } = object.spec;
  if (paused) return because("the Deployment is paused", [], "paused");
  if (strategy?.type === "Recreate" && old[0])
    return because(`Recreate waits for every old pod to go, and ${describeUnavailable(old[0])}`, old, "strategy");
  const waiting = latest.filter((pod) => isActive(pod) && !isAvailable(pod));
  if (waiting.length === 0) return undefined;
  if (!old.some(isActive)) return because(describeWait(waiting, "new pod"), waiting);

  const held = waiting.find(({ wait }) => wait?.kind === "multi-attach" && !wait.nodeIsDown);
  if (held)
    return because(
      `${describeUnavailable(held)}, and the old pod goes only once the new one is up`,
      waiting,
      "strategy",
    );

  const { maxUnavailable = DEFAULT_ALLOWANCE } = strategy?.rollingUpdate ?? {};
  const { unavailable } = allowancesOf(object, replicas);
  const path = ["strategy", "rollingUpdate", "maxUnavailable"];
  if (unavailable > 0)
    return because(
      `${describeWait(waiting, "new pod")}, and no more than ${unavailable} may be unavailable`,
      waiting,
      ...path,
    );
  const isRounded = Number.parseInt(String(maxUnavailable), 10) > 0;
  const allowance = isRounded
    ? `${maxUnavailable} of ${replicas} rounds down to 0 unavailable`
    : "no pod may be unavailable";
  return because(`${allowance}, and ${describeWait(waiting, "surge pod")}`, waiting, ...path);
}
