// Each sort of step that a form can add: what it acts on, what else it asks, and the edit that the answers make.

import type { EditRequest } from "../../analysis/edits/plan.ts";
import { failedZones, isScalable, nodesOf, podExists, workloadName, zonesOf } from "../../analysis/edits/targets.ts";
import { labelChangesOf } from "../../analysis/edits/typed.ts";
import type { Frame } from "../../model/frame.ts";
import { poolNameOf } from "../../model/machine.ts";
import { shortName } from "../../model/phrase.ts";
import type { TaintEffect } from "../../model/pod.ts";
import type { Step } from "../../model/scenario.ts";
import { ownTaints } from "../../model/taint.ts";
import type { NodeState, Timeline, WorkloadRecord } from "../../model/timeline.ts";
import { UPGRADE_PRESETS, UPGRADE_PROVIDERS } from "../../model/upgrade.ts";
import type { Answers } from "./FormDialog.tsx";

/** A run, and the cluster at its end. */
export interface Ending {
  timeline: Timeline;
  frame: Frame;
}

interface Targets {
  noun: "Workload" | "Pod" | "Node" | "Zone" | "Pool";
  names(ending: Ending): string[];
}

export interface StepForm {
  title: string;
  description: string;
  targets?: Targets;
  asks?: "replicas" | "taint" | "taint-key" | "labels" | "duration" | "upgrade" | "nodes";
  request(target: string, answers: Answers, timeline: Timeline): EditRequest;
}

function workloads(accepts: (record: WorkloadRecord) => boolean = ({ kind }) => kind !== "Pod"): Targets {
  const names = ({ timeline }: Ending): string[] => [
    ...new Set(timeline.workloads.flatMap((record, index) => (accepts(record) ? workloadName(timeline, index) : []))),
  ];
  return { noun: "Workload", names };
}

function nodes(accepts: (node: NodeState) => boolean = () => true): Targets {
  return { noun: "Node", names: ({ frame }) => nodesOf(frame).flatMap((node) => (accepts(node) ? node.name : [])) };
}

function zones(accepts: (node: NodeState) => boolean): Targets {
  return { noun: "Zone", names: ({ frame }) => zonesOf(nodesOf(frame).filter(accepts)) };
}

const PODS: Targets = {
  noun: "Pod",
  names: ({ timeline, frame }) => timeline.pods.name.filter((_, pod) => podExists(frame, pod)).map(shortName),
};

function adding(step: (target: string, answers: Answers) => Step): StepForm["request"] {
  return (target, answers) => ({ kind: "add-step", step: step(target, answers) });
}

export function workloadIndex(timeline: Timeline, name: string): number {
  return timeline.workloads.findIndex(({ kind }, index) => kind !== "Pod" && workloadName(timeline, index) === name);
}

export function scaleOf(kind?: string): StepForm {
  return {
    title: "Scale a workload",
    description: "Its controller adds replicas, or picks the ones to remove.",
    targets: workloads(isScalable),
    asks: "replicas",
    request: adding((workload, answers) => ({
      scale: { workload, ...(kind && { kind }), replicas: Number(answers("replicas")) },
    })),
  };
}

const ON_WORKLOADS: StepForm[] = [
  scaleOf(),
  {
    title: "Restart a workload",
    description: "A rollout that replaces every pod, as kubectl rollout restart does.",
    targets: workloads(),
    request: adding((workload) => ({ restart: { workload } })),
  },
  {
    title: "Apply a changed copy",
    description: "Writes the workload into the text as a step, with a new image, for you to change further.",
    targets: workloads(),
    request: (name, _, timeline) => ({ kind: "apply-copy", workload: workloadIndex(timeline, name) }),
  },
  {
    title: "Delete a pod",
    description: "Its controller, if it has one, makes another.",
    targets: PODS,
    request: adding((pod) => ({ delete: { pod } })),
  },
];

const ON_NODES: StepForm[] = [
  {
    title: "Drain a node",
    description: "Cordons it and evicts its pods, as far as their disruption budgets allow.",
    targets: nodes(),
    request: adding((node) => ({ drain: { node } })),
  },
  {
    title: "Cordon a node",
    description: "Its pods stay, and it takes no new ones.",
    targets: nodes(({ unschedulable }) => !unschedulable),
    request: adding((node) => ({ cordon: { node } })),
  },
  {
    title: "Uncordon a node",
    description: "It takes new pods again. None move back by themselves.",
    targets: nodes(({ unschedulable }) => unschedulable),
    request: adding((node) => ({ uncordon: { node } })),
  },
  {
    title: "Taint a node",
    description: "Keeps off the pods that do not tolerate it. NoExecute also evicts them.",
    targets: nodes(),
    asks: "taint",
    request: adding((node, answers) => ({
      taint: {
        node,
        key: answers("key"),
        value: answers("value") || undefined,
        effect: answers("effect") as TaintEffect,
      },
    })),
  },
  {
    title: "Take a taint off",
    description: "Every taint of the node that has this key goes.",
    targets: nodes(({ taints }) => ownTaints(taints).length > 0),
    asks: "taint-key",
    request: adding((node, answers) => ({ untaint: { node, key: answers("key") } })),
  },
  {
    title: "Relabel a node",
    description: "Running pods stay where they are. Only later decisions see the change.",
    targets: nodes(),
    asks: "labels",
    request: adding((node, answers) => ({ label: { node, labels: labelChangesOf(answers("labels")) } })),
  },
  {
    title: "Delete a node",
    description: "It leaves the cluster at once, and its pods with it, whatever their budgets say.",
    targets: nodes(),
    request: adding((node) => ({ delete: { node } })),
  },
];

const OUTAGE = "Pods are evicted once their toleration runs out, which takes about six minutes by default.";
const RECOVERY = "It takes pods again. Those that were replaced do not move back.";

const OVER_TIME: StepForm[] = [
  {
    title: "Fail a node",
    description: OUTAGE,
    targets: nodes(({ ready }) => ready),
    request: adding((node) => ({ fail: { node } })),
  },
  {
    title: "Fail a zone",
    description: OUTAGE,
    targets: zones(({ ready }) => ready),
    request: adding((zone) => ({ fail: { zone } })),
  },
  {
    title: "Recover a node",
    description: RECOVERY,
    targets: nodes(({ ready }) => !ready),
    request: adding((node) => ({ recover: { node } })),
  },
  {
    title: "Recover a zone",
    description: RECOVERY,
    targets: { noun: "Zone", names: ({ timeline, frame }) => failedZones(timeline, frame) },
    request: adding((zone) => ({ recover: { zone } })),
  },
  {
    title: "Wait",
    description: "Lets simulated time pass: tolerations run out, and the autoscaler removes nodes.",
    asks: "duration",
    request: adding((_, answers) => ({ wait: answers("duration") })),
  },
];

const POOLS: Targets = {
  noun: "Pool",
  names: ({ frame }) => [...new Set(nodesOf(frame).flatMap((node) => poolNameOf(node) ?? []))],
};

/** How the form lists the upgrade that is no provider's. */
export const PLAIN_WAY = "One at a time, a new node first";

const ON_POOLS: StepForm[] = [
  {
    title: "Upgrade a pool",
    description: "Replaces each of its nodes: surge, cordon, drain within the budgets, remove.",
    targets: POOLS,
    asks: "upgrade",
    request: adding((pool, answers) => {
      const provider = UPGRADE_PROVIDERS.find((name) => UPGRADE_PRESETS[name].title === answers("way"));
      return { upgrade: provider ? { pool, provider } : { pool, maxSurge: 1, maxUnavailable: 0 } };
    }),
  },
  {
    title: "Resize a pool",
    description: "Adds nodes, or removes the emptiest without a drain. Its zones stay even.",
    targets: POOLS,
    asks: "nodes",
    request: adding((pool, answers) => ({ resize: { pool, count: Number(answers("count")) } })),
  },
  {
    title: "Run the descheduler",
    description: "One pass of the DeschedulerPolicy in the text. What it evicts is scheduled again.",
    request: adding(() => ({ deschedule: {} })),
  },
];

export const STEP_FORMS = [
  { title: "Workloads", forms: ON_WORKLOADS },
  { title: "Nodes", forms: ON_NODES },
  { title: "Pools and balance", forms: ON_POOLS },
  { title: "Outages and time", forms: OVER_TIME },
];
