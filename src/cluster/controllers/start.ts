import { countOf, ensure } from "../../model/collections.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { idOf } from "../../model/field.ts";
import { LIKE, type PodsRow } from "../../model/kinds.ts";
import { isWorkload, keyOf, type Pod as PodObject } from "../../model/objects.ts";
import { withProvenance } from "../../model/provenance.ts";
import type { Deployment, Workload } from "../../model/workloads.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { ClusterPod, Work } from "../state/pods-and-nodes.ts";
import { checkLimit } from "../state/refusal.ts";
import { hasStarted } from "../storage/attachments.ts";
import { type Controller, type Definition, definitionOf } from "./controller.ts";
import { DeploymentController, type FoundReplicaSet } from "./deployment.ts";
import { keepInRange } from "./horizontal-autoscaler.ts";
import {
  inferDaemonSet,
  inferDeployment,
  inferJob,
  inferPodSet,
  inferReplicaSet,
  inferReplicationController,
  inferStatefulSet,
} from "./infer.ts";
import { LonePod } from "./lone-pod.ts";
import { type Family, familiesOf, isFinished, listedReplicaSet } from "./owners.ts";
import { createPodController } from "./pod-controllers.ts";

/** Nothing says how an unknown owner rolls its pods, or that a budget can ask it for their number. */
const UNKNOWN_OWNER: PodsRow = { ...LIKE.ReplicaSet, hasScale: false };

function inferred({ kind, row = UNKNOWN_OWNER, metadata, pods }: Family, sets: readonly FoundReplicaSet[]): Definition {
  const found = pods as [PodObject, ...PodObject[]];
  if (kind === "Deployment") return inferDeployment(metadata, sets);
  if (kind === "StatefulSet") return inferStatefulSet(metadata, found);
  if (kind === "DaemonSet") return inferDaemonSet(metadata, found);
  if (kind === "ReplicaSet") return inferReplicaSet(metadata, found);
  if (kind === "ReplicationController") return inferReplicationController(metadata, found);
  if (kind === "Job") return inferJob(metadata, found);
  const definition = sets.length > 0 ? inferDeployment(metadata, sets) : inferPodSet(metadata, found);
  return { ...definition, object: withProvenance(definition.object, { standsFor: { kind, row } }) };
}

/** Oldest first. Pods that name a Deployment as their owner count as a ReplicaSet of their own. */
function replicaSetsOf(family: Family): FoundReplicaSet[] {
  if ((family.listed?.kind ?? family.kind) !== "Deployment" && family.children.length === 0) return [];
  const createdAt = ({ listed, pods }: Family): string => (listed ?? pods[0])?.metadata.creationTimestamp ?? "";
  return [...family.children, ...(family.pods.length > 0 ? [family] : [])]
    .sort((a, b) => Number(createdAt(a) > createdAt(b)) - Number(createdAt(a) < createdAt(b)))
    .map((set) => {
      const listed = listedReplicaSet(set);
      const definition = listed
        ? definitionOf(listed)
        : inferReplicaSet(set.metadata, set.pods as [PodObject, ...PodObject[]]);
      return { definition, pods: set.pods };
    });
}

type Found = Pick<Family, "pods" | "succeeded"> & { sets: readonly FoundReplicaSet[] };

export function createController(plane: ControlPlane, definition: Definition, found?: Found): Controller {
  const { object } = definition;
  if (object.kind === "Deployment")
    return new DeploymentController(plane, { ...definition, object }, found?.sets ?? []);
  return createPodController(plane, { ...definition, object }, found);
}

function* arrivalOf(pod: ClusterPod, { queue }: ControlPlane): Work {
  if (!pod.gone && (!(pod.owner instanceof LonePod) || pod.owner.admits(pod))) yield queue.submit(pod);
}

function* attachAll(pods: readonly ClusterPod[], { cluster }: ControlPlane): Work {
  for (const pod of pods) if (pod.node) yield cluster.attachVolumes(pod);
}

function* syncOf(controller: Controller, { cluster }: ControlPlane): Work {
  if (cluster.isIdle(controller)) return;
  cluster.undo.save(controller);
  yield* controller.sync();
}

export interface Start {
  controllers: Controller[];
  /** The workloads and the pods without a node, in document order. */
  arrivals: (() => Work)[];
  /** How many pods are wanted, and how many are on a node already. */
  wanted: number;
  placed: number;
  /** Of each workload that is written with more or fewer replicas than its autoscaler allows. */
  notes: Map<Controller, FieldDiagnostic | undefined>;
}

function countIn(start: Start, controller: Controller): void {
  const [message, field] = [keepInRange(controller), controller.record.autoscaled?.minField];
  // One without a note keeps its place in the order, for an edit that gives it one.
  if (field)
    start.notes.set(
      controller,
      message ? { severity: "info", code: "autoscaled-replicas", message, field } : undefined,
    );
  start.wanted += controller.desired();
  checkLimit("pods", start.wanted, controller.record.source);
}

function addTo(start: Start, controller: Controller, { cluster }: ControlPlane): Controller {
  start.controllers.push(controller);
  countIn(start, controller);
  cluster.stale.add(controller);
  return controller;
}

/** How a text differs from the one that a cluster was started from. */
export interface WorkloadEdits {
  /** They come last, and have no pods. */
  added: readonly Workload[];
  /** Each takes the place of the listed one of its name. */
  changed: readonly Deployment[];
}

/** As if the text had been so from the start. The list of controllers is the same one, grown. */
export function withEdits(before: Start, { added, changed }: WorkloadEdits, plane: ControlPlane): Start {
  const { cluster } = plane;
  const start = { ...before, arrivals: [...before.arrivals], notes: new Map(before.notes) };
  for (const deployment of changed) {
    const controller = cluster
      .ownersNamed(keyOf(deployment))
      .filter((owner) => owner instanceof DeploymentController)
      .find(({ record }) => record.source?.object === idOf(deployment))!;
    cluster.undo.save(controller);
    start.wanted -= controller.desired();
    controller.startFrom(definitionOf(deployment));
    countIn(start, controller);
  }
  for (const workload of added) {
    const found = { pods: [], succeeded: 0, sets: [] };
    const controller = addTo(start, createController(plane, definitionOf(workload), found), plane);
    start.arrivals.push(() => syncOf(controller, plane));
  }
  return start;
}

/** Makes a controller for every workload, listed or inferred, and puts the listed pods on their nodes. */
export function startControllers(plane: ControlPlane): Start {
  const families = familiesOf(plane.objects);
  const byFamily = new Map<Family, Controller>();
  const start: Start = { controllers: [], arrivals: [], wanted: 0, placed: 0, notes: new Map() };
  const add = (controller: Controller): Controller => addTo(start, controller, plane);

  for (const object of plane.objects) {
    const family = families.of(object);
    const controller =
      family &&
      ensure(byFamily, family, () => {
        const sets = replicaSetsOf(family);
        return add(
          createController(plane, family.listed ? definitionOf(family.listed) : inferred(family, sets), {
            ...family,
            sets,
          }),
        );
      });
    if (controller && isWorkload(object) && object === family.listed)
      start.arrivals.push(() => syncOf(controller, plane));
    if (object.kind !== "Pod" || isFinished(object)) continue;
    if (!controller) add(new LonePod(plane, object));
    const pod = plane.cluster.podsByKey.get(keyOf(object));
    if (pod && !pod.node) start.arrivals.push(() => arrivalOf(pod, plane));
  }
  const starting = plane.cluster.journal.pods.filter(
    (pod) => pod.node && pod.template.claims.length > 0 && !hasStarted(pod.listed),
  );
  if (starting.length > 0) start.arrivals.unshift(() => attachAll(starting, plane));
  start.placed = countOf(plane.cluster.journal.pods, ({ node }) => node !== undefined);
  plane.cluster.quotas.heedStatus();
  plane.cluster.touched.clear();
  return start;
}
