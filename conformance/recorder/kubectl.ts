// A scenario's steps, as the API calls that kubectl would make.
import { isWorkload, type KubeObject, keyOf, type Node, type Pod } from "../../src/model/objects.ts";
import type { Taint } from "../../src/model/pod.ts";
import type { Step } from "../../src/model/scenario.ts";
import { UNSCHEDULABLE_TAINT } from "../../src/model/well-known.ts";
import { type ApiObject, type Client, coreObject, pathOf, tolerate } from "../kubernetes/client.ts";
import { settle } from "./kubelet.ts";

const BUDGET_FORBIDS = 429;

function named<Type extends ApiObject>(objects: readonly Type[], name: string): Type {
  const found = objects.find((object) => object.metadata.name === name || keyOf(object) === name);
  if (!found) throw new Error(`There is no ${name}.`);
  return found;
}

async function replaceTaint(client: Client, name: string, key: string, taints: Taint[]): Promise<void> {
  const node = await client.get<Node>(coreObject("Node", name));
  const others = node.spec?.taints?.filter((taint) => taint.key !== key) ?? [];
  await client.patch(node, { spec: { taints: [...others, ...taints] } });
}

/** In a cluster the node controller mirrors a cordon as a taint. It needs kubelets, so it does not run here. */
async function setUnschedulable(client: Client, node: string, unschedulable: boolean): Promise<void> {
  await client.patch(coreObject("Node", node), { spec: { unschedulable } });
  const key = UNSCHEDULABLE_TAINT;
  await replaceTaint(client, node, key, unschedulable ? [{ key, effect: "NoSchedule" }] : []);
}

async function drain(client: Client, node: string, down?: ReadonlySet<string>): Promise<void> {
  const mustLeave = ({ metadata, spec }: Pod): boolean =>
    spec.nodeName === node && metadata.ownerReferences?.[0]?.kind !== "DaemonSet";
  await setUnschedulable(client, node, true);
  for (;;) {
    let evicted = false;
    for (const pod of (await client.pods()).filter(mustLeave)) {
      const eviction = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name: pod.metadata.name } };
      if (await client.send("POST", `${pathOf(pod)}/eviction`, eviction).catch(tolerate(BUDGET_FORBIDS)))
        evicted = true;
    }
    if (!evicted) return;
    await settle(client, down);
  }
}

export async function perform(
  step: Step,
  client: Client,
  objects: readonly KubeObject[],
  down?: ReadonlySet<string>,
): Promise<unknown> {
  const workloads = objects.filter(isWorkload);
  if ("scale" in step) {
    return client.patch(named(workloads, step.scale.workload), { spec: { replicas: step.scale.replicas } });
  }
  if ("restart" in step) {
    const annotations = { "kubectl.kubernetes.io/restartedAt": new Date().toISOString() };
    return client.patch(named(workloads, step.restart.workload), { spec: { template: { metadata: { annotations } } } });
  }
  if ("apply" in step) return client.send("PUT", `${pathOf(step.apply)}?fieldValidation=Strict`, step.apply);
  if ("delete" in step) {
    // Pods of a deleted node are removed by a controller that does not run here.
    if (step.delete.pod === undefined) throw new Error("deleting a node cannot be recorded");
    return client.delete(named(await client.pods(), step.delete.pod));
  }
  if ("cordon" in step) return setUnschedulable(client, step.cordon.node, true);
  if ("uncordon" in step) return setUnschedulable(client, step.uncordon.node, false);
  if ("drain" in step) return drain(client, step.drain.node, down);
  if ("taint" in step) {
    const { node, ...taint } = step.taint;
    return replaceTaint(client, node, taint.key, [taint]);
  }
  if ("untaint" in step) return replaceTaint(client, step.untaint.node, step.untaint.key, []);
  if ("label" in step) {
    return client.patch(coreObject("Node", step.label.node), { metadata: { labels: step.label.labels } });
  }
  throw new Error(`The step "${Object.keys(step)}" is no call to the API.`);
}
