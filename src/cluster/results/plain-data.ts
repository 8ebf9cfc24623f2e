// Turns a finished run into the plain data that leaves the engine.
import { ensure } from "../../model/collections.ts";
import { packEvents } from "../../model/events.ts";
import { frameAt, PENDING } from "../../model/frame.ts";
import type { PodOutcome } from "../../model/outcome.ts";
import {
  type NodeState,
  type PlayedStep,
  POD_CONDITIONS,
  type PodColumns,
  type PodCondition,
  type Timeline,
} from "../../model/timeline.ts";
import { describeVolumeWait } from "../../model/volume-wait.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { Cluster } from "../state/cluster.ts";
import { type ClusterPod, isListedReady } from "../state/pods-and-nodes.ts";
import type { ClusterState, PodSelectingRule, PodState, TemplateState } from "./cluster-state.ts";

/** These give up a deleted pod at once; the others wait for it to be gone. */
function isReplaced({ terminating, listed, owner }: ClusterPod): boolean {
  return (
    terminating &&
    !listed?.metadata.deletionTimestamp &&
    !["StatefulSet", "DaemonSet", "Pod"].includes(owner.record.kind)
  );
}

export function podOutcomes({ journal }: Cluster): PodOutcome[] {
  return journal.pods
    .filter((pod) => !pod.gone && !isReplaced(pod))
    .map(({ key, owner: { record }, node, wait }) => ({
      pod: key,
      workload: record.kind === "Pod" ? null : record.name,
      node: node?.state.name ?? null,
      ...(wait && { waitsForVolume: describeVolumeWait(wait) }),
      ...(node?.state.ready === false && record.kind !== "DaemonSet" && { nodeDown: true as const }),
    }));
}

function startCondition({ listed }: ClusterPod): PodCondition {
  if (listed?.metadata.deletionTimestamp) return "terminating";
  return !listed?.spec.nodeName || isListedReady(listed) ? "ready" : "unready";
}

type FixedColumns = Omit<PodColumns, "startCondition">;

/** The listed pods come first, and are the same in every branch of a cluster. */
const listedColumns = new WeakMap<Cluster, FixedColumns>();

/** The rows that are `known` are copied. */
function fixedColumns(pods: readonly ClusterPod[], nodes: readonly NodeState[], known?: FixedColumns): FixedColumns {
  const { length } = pods;
  const columns = {
    name: known?.name.slice() ?? [],
    workload: new Int32Array(length),
    revision: new Int32Array(length),
    cpu: new Float64Array(length),
    memory: new Float64Array(length),
    startNode: new Int32Array(length),
  };
  for (const name of ["workload", "revision", "cpu", "memory", "startNode"] as const)
    columns[name].set(known?.[name] ?? []);
  const nodeIndices = new Map(nodes.map(({ name }, index) => [name, index]));
  for (let index = columns.name.length; index < length; index++) {
    const { key, owner, revision, template, listed } = pods[index]!;
    columns.name.push(key);
    columns.workload[index] = owner.index;
    columns.revision[index] = revision;
    columns.cpu[index] = template.requests.get("cpu") ?? 0;
    columns.memory[index] = template.requests.get("memory") ?? 0;
    columns.startNode[index] = nodeIndices.get(listed?.spec.nodeName ?? "") ?? -1;
  }
  return columns;
}

function podColumns(cluster: Cluster, startNodes: number): PodColumns {
  const { pods } = cluster.journal;
  const known = ensure(listedColumns, cluster, () =>
    fixedColumns(
      pods.filter(({ listed }) => listed),
      cluster.firstStates.slice(0, startNodes),
    ),
  );
  return {
    ...fixedColumns(pods, [], known),
    startCondition: new Uint8Array(pods.map((pod) => POD_CONDITIONS.indexOf(startCondition(pod)))),
  };
}

export function timelineOf({ cluster, queue, scenario, version }: ControlPlane, playedSteps: PlayedStep[]): Timeline {
  const { journal, firstStates, owners, chosenSeed: seed, time } = cluster;
  const startNodes = firstStates.length - journal.events.filter(({ kind }) => kind === "node-added").length;
  return {
    title: scenario.title,
    scheduler: version,
    seed,
    nodes: firstStates,
    startNodes,
    nodeChanges: journal.nodeChanges.map(({ after }) => after),
    volumeWaits: journal.volumeWaits,
    workloads: owners.map(({ record }) => record),
    pods: podColumns(cluster, startNodes),
    events: packEvents(journal.events),
    decisionEvents: new Int32Array(queue.records.map(({ event }) => event)),
    playedSteps,
    duration: time,
  };
}

function templateState(template: PodTemplate, { admission }: ControlPlane): TemplateState {
  const { namespace, labels, spec, affinityTerms, spreadConstraints } = template;
  const rules: PodSelectingRule[] = [
    ...affinityTerms.map(({ path, topologyKey, selector, covers }) => ({
      path,
      topologyKey,
      selector,
      covers: (other: string) => covers(other, admission.namespaceLabels(other)),
    })),
    ...spreadConstraints.map(({ path = [], topologyKey, selector }) => ({
      path,
      topologyKey,
      selector,
      covers: (other: string) => other === namespace,
    })),
  ];
  return { namespace, labels, spec, rules };
}

export function clusterStateOf(plane: ControlPlane, timeline: Timeline, position?: number): ClusterState {
  const { nodes, podNode, podCondition } = frameAt(timeline, position);
  const templates = new Map<PodTemplate, TemplateState>();
  const pods: PodState[] = [];
  for (const { index, key, owner, revision, source, template } of plane.cluster.journal.pods) {
    const node = podNode[index]!;
    if (node < 0 && node !== PENDING) continue;
    pods.push({
      index,
      key,
      revision,
      source,
      node: nodes[node]?.name ?? null,
      workload: owner.index,
      terminating: POD_CONDITIONS[podCondition[index]!] === "terminating",
      template: ensure(templates, template, () => templateState(template, plane)),
    });
  }
  return { nodes: nodes.filter((node) => node !== undefined), pods, namespaces: plane.admission.namespaces };
}
