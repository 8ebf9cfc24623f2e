import { type Client, tolerate } from "../kubernetes/client.ts";
import { until } from "../kubernetes/until.ts";

/** Longer than the first retries of the controllers and the scheduler take. */
const QUIET_MS = 5000;

/** Plays the kubelet, so that pods start and stop at once, until the cluster has been still for a while. */
export async function settle(client: Client): Promise<void> {
  let lastPicture = "";
  let changedAt = Date.now();
  const isStill = async (): Promise<boolean> => {
    const pods = await client.pods();
    for (const pod of pods.filter(({ spec }) => spec.nodeName)) {
      const conditions = [{ type: "Ready", status: "True", lastTransitionTime: new Date().toISOString() }];
      if (pod.metadata.deletionTimestamp) await client.delete(pod);
      else if (pod.status?.phase !== "Running") {
        await client.setStatus(pod, { phase: "Running", conditions }).catch(tolerate(404));
      }
    }
    const picture = pods.map(({ metadata, spec }) => metadata.uid + spec.nodeName).join();
    if (picture !== lastPicture) [lastPicture, changedAt] = [picture, Date.now()];
    return pods.length > 0 && Date.now() - changedAt > QUIET_MS;
  };
  await until("the cluster to settle", isStill, { everyMs: 100 });
}
