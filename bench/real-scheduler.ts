// The real kube-scheduler's own filter-and-score time, read from its metrics.
import { readFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { type ControlPlane, withControlPlane } from "../conformance/kubernetes/control-plane.ts";
import { freePort, LOOPBACK } from "../conformance/kubernetes/program.ts";
import { startScheduler } from "../conformance/kubernetes/scheduler.ts";
import { Stage } from "../conformance/recorder/stage.ts";
import { cluster, type Size } from "./clusters.ts";

const METRIC = "scheduler_scheduling_algorithm_duration_seconds";
const AT_ONCE = 50;

async function populate({ client }: ControlPlane, size: Size): Promise<void> {
  const { nodes, deployments } = cluster(size);
  const stage = new Stage(client);
  for (let start = 0; start < nodes.length; start += AT_ONCE) {
    await Promise.all(nodes.slice(start, start + AT_ONCE).map((node) => client.create(node)));
  }
  for (const deployment of deployments) {
    await Promise.all((await stage.replicasOf(deployment)).map((pod) => client.create(pod)));
  }
}

/** Empty until the scheduler listens. */
function readMetrics(port: number, ca: Buffer): Promise<string> {
  return new Promise((resolve) => {
    get({ host: LOOPBACK, port, path: "/metrics", ca }, (response) => resolve(text(response))).on("error", () =>
      resolve(""),
    );
  });
}

export function realSchedulerSeconds(size: Size): Promise<number> {
  return withControlPlane(async (plane) => {
    await populate(plane, size);
    const port = await freePort();
    const certificate = join(plane.folder, "apiserver.crt");
    const scheduler = startScheduler(plane, {
      // Binding is asynchronous; throttling it leaves the processors to the scheduling loop.
      requestsPerSecond: 1,
      flags: [
        `--secure-port=${port}`,
        `--bind-address=${LOOPBACK}`,
        `--tls-cert-file=${certificate}`,
        `--tls-private-key-file=${join(plane.folder, "apiserver.key")}`,
        "--authorization-always-allow-paths=/metrics",
      ],
    });
    const totalOnceDone = async (): Promise<number | false> => {
      const metrics = await readMetrics(port, readFileSync(certificate));
      const read = (suffix: string): number => Number(metrics.match(new RegExp(`^${METRIC}_${suffix} (.*)`, "m"))?.[1]);
      return read("count") >= size.pods && read("sum");
    };
    return scheduler
      .until("every pod's decision", totalOnceDone, { seconds: 1800, everyMs: 500 })
      .finally(() => scheduler.stop());
  });
}
