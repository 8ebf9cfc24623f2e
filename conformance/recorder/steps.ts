// Runs a scenario and its steps on the real controllers and scheduler, and records where it settles.
import { isWorkload, type KubeObject, ofKind } from "../../src/model/objects.ts";
import { parseDocuments } from "../documents.ts";
import { type ControlPlane, withControlPlane } from "../kubernetes/control-plane.ts";
import { Program } from "../kubernetes/program.ts";
import { SchedulerLog, startScheduler } from "../kubernetes/scheduler.ts";
import type { NamedScenario, StepsRecording } from "../recording.ts";
import { outcomeOf } from "../summaries.ts";
import { perform } from "./kubectl.ts";
import { settle } from "./kubelet.ts";

const CONTROLLERS = [
  "deployment",
  "replicaset",
  "replicationcontroller",
  "statefulset",
  "daemonset",
  "job",
  "disruption",
  "taint-eviction-controller",
];

/** A pod's workload is read from its `app` label, which must therefore be the workload's name. */
async function runOnce(plane: ControlPlane, objects: readonly KubeObject[]): Promise<string> {
  const { client } = plane;
  const log = new SchedulerLog(plane.version);
  const [configuration] = ofKind(objects, "KubeSchedulerConfiguration");
  const scheduler = startScheduler(plane, { configuration, flags: SchedulerLog.FLAGS, onLogLine: log.read });
  const controllers = new Program("kube-controller-manager", [
    `--kubeconfig=${plane.kubeconfig}`,
    `--controllers=${CONTROLLERS}`,
    "--leader-elect=false",
    "--secure-port=0",
    "--kube-api-qps=500",
  ]);
  try {
    await scheduler.until("the scheduler", () => log.ready);
    for (const object of objects) {
      if (object.kind === "Scenario" || object.kind === "InstanceTypes" || object.kind === "KubeSchedulerConfiguration")
        continue;
      if (object.kind === "DeschedulerPolicy")
        throw new Error("The descheduler is not among the programs that are run.");
      await client.create(object);
      if (isWorkload(object)) await settle(client);
    }
    await settle(client);
    for (const step of ofKind(objects, "Scenario")[0]?.spec?.steps ?? []) {
      await perform(step, client, objects);
      await settle(client);
    }
    const pods = await client.pods();
    return outcomeOf(
      pods.map(({ metadata, spec }) => ({ workload: metadata.labels?.app ?? null, node: spec.nodeName ?? null })),
    );
  } finally {
    await Promise.all([scheduler.stop(), controllers.stop()]);
  }
}

export async function recordSteps({ name, source }: NamedScenario, runs: number): Promise<StepsRecording> {
  const objects = parseDocuments(source);
  const outcomes = new Set<string>();
  let kubernetes = "";
  for (let run = 0; run < runs; run++) {
    await withControlPlane(async (plane) => {
      kubernetes = plane.version;
      outcomes.add(await runOnce(plane, objects));
    });
  }
  return { name, kubernetes, source, runs, outcomes: [...outcomes] };
}
