// Records the real kube-scheduler's first attempt at each pod. The recorder creates the replicas itself, one at a time.
import type { KubeSchedulerConfiguration } from "../../src/model/configuration.ts";
import { type KubeObject, keyOf, ofKind, type Pod } from "../../src/model/objects.ts";
import { parseDocuments } from "../documents.ts";
import { tolerate } from "../kubernetes/client.ts";
import type { ControlPlane } from "../kubernetes/control-plane.ts";
import type { Program } from "../kubernetes/program.ts";
import { SchedulerLog, startScheduler } from "../kubernetes/scheduler.ts";
import type { DecisionsRecording, NamedScenario, RecordedDecision } from "../recording.ts";
import { provisionFor } from "./provisioner.ts";
import { Stage } from "./stage.ts";
import { bindFor, createWithClaims } from "./volume-controllers.ts";

const BUILT_IN_NAMESPACES = new Set(["default", "kube-system", "kube-public", "kube-node-lease"]);
const DEFAULT_SCHEDULER = "default-scheduler";

/** Stores what exists from the start, and returns the pods that are yet to arrive. */
async function setUp(objects: readonly KubeObject[], stage: Stage): Promise<Pod[]> {
  const arriving: Pod[] = [];
  for (const object of objects) {
    switch (object.kind) {
      case "KubeSchedulerConfiguration":
      case "DeschedulerPolicy":
      case "IncompleteDump":
      case "Scenario":
      case "InstanceTypes":
        break;
      case "Namespace":
        if (!BUILT_IN_NAMESPACES.has(object.metadata.name)) await stage.create(object);
        break;
      case "Deployment":
      case "ReplicaSet":
      case "ReplicationController":
      case "StatefulSet":
        arriving.push(...(await stage.replicasOf(object)));
        break;
      default:
        if (object.kind === "Pod" && !object.spec.nodeName) arriving.push(object);
        else await stage.create(object);
    }
  }
  return arriving;
}

function getsAnAttempt({ spec }: Pod, configuration: KubeSchedulerConfiguration | undefined): boolean {
  const schedulers = (configuration?.profiles ?? [{}]).map(({ schedulerName }) => schedulerName ?? DEFAULT_SCHEDULER);
  return !spec.schedulingGates?.length && schedulers.includes(spec.schedulerName ?? DEFAULT_SCHEDULER);
}

async function awaitDecision(pod: Pod, stage: Stage, scheduler: Program, log: SchedulerLog): Promise<RecordedDecision> {
  const { client } = stage;
  const key = keyOf(pod);
  const { node, message, nominated } = await scheduler.until(`a decision on ${key}`, async () => {
    await provisionFor(pod, client, stage).catch(tolerate(409));
    await bindFor(pod, client);
    const { spec, status } = await client.get<Pod>(pod);
    const message = status?.conditions?.find(
      ({ type, reason }) => type === "PodScheduled" && reason !== "SchedulingGated",
    )?.message;
    if (!spec.nodeName && !message) return undefined;
    return { node: spec.nodeName, message, nominated: status?.nominatedNodeName };
  });
  if (node) {
    await scheduler.until(`the scores of ${key}`, () => log.bound.has(key));
    return { pod: key, node, scores: log.scores.get(key) ?? { [node]: {} } };
  }
  if (nominated) {
    if (log.preemptsLater) await scheduler.until(`the victims of ${key}`, () => log.preempted.has(key));
    const victims = (await client.pods()).filter(wasPreempted).map(keyOf);
    return { pod: key, node: null, preemption: { node: nominated, victims: victims.sort() } };
  }
  await client.delete(pod); // Or it would be tried again between the others.
  return { pod: key, node: null, message };
}

function wasPreempted({ status }: Pod): boolean {
  return status?.conditions?.some(({ reason }) => reason === "PreemptionByScheduler") ?? false;
}

export async function recordDecisions(
  plane: ControlPlane,
  { name, source }: NamedScenario,
): Promise<DecisionsRecording> {
  const objects = parseDocuments(source);
  const [configuration] = ofKind(objects, "KubeSchedulerConfiguration");
  const stage = new Stage(plane.client);
  const log = new SchedulerLog(plane.version);
  let scheduler: Program | undefined;
  try {
    const arriving = await setUp(objects, stage);
    scheduler = startScheduler(plane, { configuration, flags: SchedulerLog.FLAGS, onLogLine: log.read });
    await scheduler.until("the scheduler", () => log.ready);
    const decisions: RecordedDecision[] = [];
    for (const pod of arriving) {
      await createWithClaims(pod, stage);
      if (getsAnAttempt(pod, configuration)) decisions.push(await awaitDecision(pod, stage, scheduler, log));
      if (decisions.at(-1)?.preemption) break; // No kubelet runs to finish the victims off.
    }
    return { name, kubernetes: plane.version, source, decisions };
  } finally {
    await scheduler?.stop();
    await stage.clear();
  }
}
