// Runs a scenario and its steps on the real controllers and scheduler, and records where it settles.
import { isWorkload, type KubeObject, ofKind, type Pod } from "../../src/model/objects.ts";
import { OUT_OF_SERVICE_TAINT } from "../../src/model/well-known.ts";
import { parseDocuments } from "../documents.ts";
import { type ControlPlane, withControlPlane } from "../kubernetes/control-plane.ts";
import { Program } from "../kubernetes/program.ts";
import { SchedulerLog, startScheduler } from "../kubernetes/scheduler.ts";
import type { NamedScenario, StepsRecording } from "../recording.ts";
import { outcomeOf } from "../summaries.ts";
import { CONTROLLER_ATTACHES } from "./attacher.ts";
import { perform } from "./kubectl.ts";
import { heartbeats, settle, workFor } from "./kubelet.ts";
import { FAST_NODE_CONTROLLER, FAST_TOLERATIONS, POD_COLLECTOR_MS, playOutage } from "./outages.ts";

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
const FOR_VOLUMES = ["persistentvolume-binder", "attachdetach", "ephemeral-volume", "garbagecollector"];
const FOR_OUTAGES = ["nodelifecycle", "podgc"];

/** Like the engine, it leaves out a deleted pod that its controller has given up. */
function outcomeOfPods(pods: readonly Pod[]): string {
  const counts = ({ metadata: { deletionTimestamp, ownerReferences } }: Pod): boolean =>
    !deletionTimestamp || ownerReferences?.[0]?.kind !== "ReplicaSet";
  return outcomeOf(
    pods.filter(counts).map(({ metadata, spec, status }) => ({
      workload: metadata.labels?.app ?? null,
      node: spec.nodeName ?? null,
      waitsForVolume: spec.nodeName && spec.volumes && status?.phase === "Pending" ? "yes" : undefined,
    })),
  );
}

/** A pod's workload is read from its `app` label, which must therefore be the workload's name. */
async function runOnce(plane: ControlPlane, objects: readonly KubeObject[]): Promise<string> {
  const { client } = plane;
  const log = new SchedulerLog(plane.version);
  const [configuration] = ofKind(objects, "KubeSchedulerConfiguration");
  const scheduler = startScheduler(plane, { configuration, flags: SchedulerLog.FLAGS, onLogLine: log.read });
  const steps = ofKind(objects, "Scenario")[0]?.spec?.steps ?? [];
  const nodes = ofKind(objects, "Node");
  const hasOutage = steps.some((step) => "fail" in step);
  const hasVolumes = ofKind(objects, "StorageClass").length > 0;
  const down = new Set<string>();
  const end = new AbortController();
  const beating = hasOutage && heartbeats(nodes, client, down, end.signal);
  const controllers = new Program("kube-controller-manager", [
    `--kubeconfig=${plane.kubeconfig}`,
    `--controllers=${[...CONTROLLERS, ...(hasVolumes ? FOR_VOLUMES : []), ...(hasOutage ? FOR_OUTAGES : [])]}`,
    ...FAST_NODE_CONTROLLER,
    "--leader-elect=false",
    "--secure-port=0",
    "--kube-api-qps=500",
  ]);
  try {
    await scheduler.until("the scheduler", () => log.ready);
    for (const object of objects) {
      if (object.kind === "Scenario" || object.kind === "InstanceTypes" || object.kind === "KubeSchedulerConfiguration")
        continue;
      if (object.kind === "IncompleteDump") continue;
      if (object.kind === "DeschedulerPolicy")
        throw new Error("The descheduler is not among the programs that are run.");
      await client.create(object);
      if (object.kind === "Node" && hasVolumes)
        await client.patch(object, { metadata: { annotations: CONTROLLER_ATTACHES } });
      if (isWorkload(object)) await settle(client);
    }
    await settle(client);
    for (const [index, step] of steps.entries()) {
      if (await playOutage(steps.slice(index), nodes, client, down)) continue;
      await perform(step, client, objects, down);
      if ("taint" in step && step.taint.key === OUT_OF_SERVICE_TAINT) await workFor(POD_COLLECTOR_MS, client, down);
      await settle(client, down);
    }
    if (hasOutage) await settle(client, down);
    return outcomeOfPods(await client.pods());
  } finally {
    end.abort();
    await Promise.all([beating, scheduler.stop(), controllers.stop()]);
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
    }, FAST_TOLERATIONS);
  }
  return { name, kubernetes, source, runs, outcomes: [...outcomes] };
}
