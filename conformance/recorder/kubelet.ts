// Plays the kubelets, so that pods start and stop at once.
import { setTimeout as sleep } from "node:timers/promises";
import type { Node, Pod } from "../../src/model/objects.ts";
import { type Client, coreObject, tolerate } from "../kubernetes/client.ts";
import { until } from "../kubernetes/until.ts";
import { attachAll, hasVolumes } from "./attacher.ts";
import { provisionFor } from "./provisioner.ts";

/** Longer than the first retries of the controllers and the scheduler take. */
const QUIET_MS = 5000;
const HEARTBEAT_MS = 500;
/** Any later, and the node controller could take a live node for a failed one. */
const LATE_MS = 3000;
const CONFLICT = 409;
const NONE: ReadonlySet<string> = new Set();

async function runPod(pod: Pod, client: Client): Promise<unknown> {
  if (pod.metadata.deletionTimestamp) return client.delete(pod);
  const isReady = pod.status?.conditions?.some(({ type, status }) => type === "Ready" && status === "True");
  if (isReady || !(await hasVolumes(pod, client))) return;
  const conditions = [{ type: "Ready", status: "True", lastTransitionTime: new Date().toISOString() }];
  // A deleted pod keeps its volumes for as long as its status has a container running.
  const containerStatuses = pod.spec.containers.map(({ name }) => ({ name, ready: true, state: { running: {} } }));
  return client.setStatus(pod, { phase: "Running", conditions, containerStatuses }).catch(tolerate(404));
}

/** One round of every kubelet that is not `down`, and of the disk driver. It gives the pods as they were. */
async function work(client: Client, down: ReadonlySet<string>): Promise<string> {
  const pods = await client.pods();
  if (pods.some(({ spec }) => spec.volumes)) await attachAll(client);
  for (const pod of pods)
    if (!pod.spec.nodeName) await provisionFor(pod, client).catch(tolerate(CONFLICT));
    else if (!down.has(pod.spec.nodeName)) await runPod(pod, client);
  return pods.map(({ metadata, spec, status }) => metadata.uid + spec.nodeName + status?.phase).join();
}

/** Until the cluster has been still for a while. */
export async function settle(client: Client, down = NONE): Promise<void> {
  let lastPicture = "";
  let changedAt = Date.now();
  const isStill = async (): Promise<boolean> => {
    const picture = await work(client, down);
    if (picture !== lastPicture) [lastPicture, changedAt] = [picture, Date.now()];
    return picture !== "" && Date.now() - changedAt > QUIET_MS;
  };
  await until("the cluster to settle", isStill, { everyMs: 100 });
}

export async function workFor(milliseconds: number, client: Client, down: ReadonlySet<string>): Promise<void> {
  for (const end = Date.now() + milliseconds; Date.now() < end; await sleep(100)) await work(client, down);
}

/** Reports every node that is not `down` as Ready, until the signal. */
export async function heartbeats(
  nodes: readonly Node[],
  client: Client,
  down: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<void> {
  for (let last = Date.now(); !signal.aborted; await sleep(HEARTBEAT_MS)) {
    if (down.size > 0 && Date.now() - last > LATE_MS) throw new Error("The machine is too busy to time an outage.");
    last = Date.now();
    const conditions = [{ type: "Ready", status: "True", lastHeartbeatTime: new Date().toISOString() }];
    const live = nodes.map(({ metadata }) => metadata.name).filter((name) => !down.has(name));
    await Promise.all(
      live.map((name) => client.setStatus(coreObject("Node", name), { conditions }).catch(tolerate(404))),
    );
  }
}
