// Follows cluster-autoscaler/simulator/node_info_utils.go.
import type { NodeState } from "../../model/timeline.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { DaemonSetController } from "../controllers/daemon-set.ts";
import { isMirror } from "../state/eviction.ts";
import { makeNode, poolNode } from "../state/make-nodes.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";
import type { AutoscalingContext, NodeGroup } from "./groups.ts";
import { isDaemonSetPod } from "./pod-rules.ts";
import type { Sandbox } from "./sandbox.ts";
import { hasTaint, lastingTaints, TO_BE_DELETED } from "./taints.ts";

/** A pod that every new node is expected to run. */
export type Overhead = Pick<ClusterPod, "key" | "template" | "source">;

/** What the autoscaler believes a new node of a group to be. */
export interface Template {
  group: NodeGroup;
  /** In no cluster. Its hostname label is still the sample's. */
  node: ClusterNode;
  overhead: readonly Overhead[];
  sample: string | undefined;
}

const SYSTEM_NODE_CRITICAL = 2_000_001_000;

function canBeSample(node: ClusterNode): boolean {
  return node.state.ready && !node.state.unschedulable && !hasTaint(node, TO_BE_DELETED);
}

function isListed({ state }: ClusterNode): boolean {
  return state.source.object.startsWith("Node/");
}

function copyOf(
  { allocatable, capacity }: ClusterNode,
  state: NodeState,
  { settings }: AutoscalingContext,
): ClusterNode {
  const taints = lastingTaints(state.taints, settings);
  return makeNode({ ...state, taints, unschedulable: false, ready: true }, allocatable, { capacity });
}

function renamed(state: NodeState, name: string, hostname = name): NodeState {
  return { ...state, name, labels: { ...state.labels, [HOSTNAME]: hostname } };
}

export class Templates {
  private readonly context: AutoscalingContext;
  private readonly copies = new Map<NodeGroup, Template>();
  /** By group, a copy of a listed member as it was found. */
  private readonly listed = new Map<NodeGroup, ClusterNode>();
  private readonly firstAdded: number;

  constructor(context: AutoscalingContext) {
    this.context = context;
    this.firstAdded = context.plane.cluster.firstStates.length;
    for (const pool of context.pools) {
      const listed = pool.groups.flatMap(({ members }) => [...members].filter(isListed));
      // A label that only some nodes have was put there by hand, so a new node will not come with it.
      const isShared = ([key]: [string, string]): boolean =>
        listed.every(({ state }) => Object.hasOwn(state.labels, key));
      for (const group of pool.groups) {
        const own = [...group.members].filter(isListed);
        const model = this.sampleAmong(own, group) ?? own[0];
        if (!model) continue;
        const labels = Object.fromEntries(Object.entries(model.state.labels).filter(isShared));
        this.listed.set(group, copyOf(model, { ...model.state, labels }, context));
      }
    }
  }

  /** From a member; failing that from an earlier copy, and then from the pool's description. */
  of(group: NodeGroup): Template {
    const sample = this.sampleAmong([...group.members], group);
    if (sample) this.copies.set(group, this.copied(sample, group));
    return this.copies.get(group) ?? this.described(group);
  }

  /** The node that the provider really starts: like the group's listed nodes, or else as the pool describes it. */
  provision(group: NodeGroup, name: string): ClusterNode {
    const listed = this.listed.get(group);
    if (!listed) {
      const node = poolNode(group.pool.object, name, group.zone);
      return copyOf(node, node.state, this.context);
    }
    return copyOf(listed, renamed(listed.state, name), this.context);
  }

  /** Upstream takes any member. Unless the pool names one, we take the one that is most like a fresh node. */
  private sampleAmong(members: readonly ClusterNode[], { pool }: NodeGroup): ClusterNode | undefined {
    const candidates = members.filter(canBeSample);
    const named = candidates.find(({ state }) => state.name === pool.object.spec?.sample);
    if (named) return named;
    const ranked = candidates.map((node) => ({
      node,
      taints: lastingTaints(node.state.taints, this.context.settings).length,
      recency: node.index < this.firstAdded ? 0 : node.index,
      labels: Object.keys(node.state.labels).length,
    }));
    return ranked.sort((a, b) => a.taints - b.taints || b.recency - a.recency || a.labels - b.labels)[0]?.node;
  }

  private copied(sample: ClusterNode, group: NodeGroup): Template {
    const { forceDs, forcesCriticalDaemonSets } = this.context.settings;
    const node = copyOf(sample, sample.state, this.context);
    const found = sample.pods.filter((pod) => !pod.terminating && (isDaemonSetPod(pod) || isMirror(pod)));
    const isCritical = ({ template: { priority, spec } }: Overhead): boolean =>
      forcesCriticalDaemonSets && priority >= SYSTEM_NODE_CRITICAL && spec.preemptionPolicy !== "Never";
    const missing = this.daemonPods(node, found).filter((pod) => forceDs || isCritical(pod));
    return { group, node, overhead: [...found, ...missing], sample: sample.state.name };
  }

  private described(group: NodeGroup): Template {
    const node = this.provision(group, `template-node-for-${group.pool.name}`);
    return { group, node, overhead: this.daemonPods(node, []), sample: undefined };
  }

  private daemonPods({ state }: ClusterNode, found: readonly ClusterPod[]): Overhead[] {
    return this.context.plane.cluster.nodeWatchers.flatMap((owner) => {
      if (!(owner instanceof DaemonSetController) || !owner.runsOn(state)) return [];
      if (found.some((pod) => pod.owner === owner)) return [];
      return { key: owner.key, template: owner.templateFor(state.name), source: owner.record.source ?? state.source };
    });
  }
}

/** Adds an empty node made from the template. Its number sets it apart from the group's other imaginary nodes. */
export function imagineNode(
  { group, node }: Template,
  number: number,
  sandbox: Sandbox,
  context: AutoscalingContext,
): ClusterNode {
  const name = `template-node-for-${group.name}:${number}`;
  const hostname = context.settings.templateKeepsHostname ? node.state.labels[HOSTNAME] : name;
  const imagined = makeNode(renamed(node.state, name, hostname), node.allocatable, node);
  sandbox.addNode(imagined);
  return imagined;
}

export function placeOverhead({ overhead }: Template, node: ClusterNode, sandbox: Sandbox): void {
  for (const pod of overhead)
    sandbox.place({ ...pod, node: undefined, terminating: false, startTime: 0, nominatedNodeName: undefined }, node);
}

/** Looks at the cluster with one new node in it. */
export function withNewNode<Result>(
  template: Template,
  sandbox: Sandbox,
  context: AutoscalingContext,
  look: (node: ClusterNode) => Result,
): Result {
  const mark = sandbox.mark();
  const node = imagineNode(template, 0, sandbox, context);
  placeOverhead(template, node, sandbox);
  const result = look(node);
  sandbox.rollBack(mark);
  return result;
}
