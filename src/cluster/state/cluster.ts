import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import type { FieldRef } from "../../model/field.ts";
import { type KubeObject, ofKind } from "../../model/objects.ts";
import type { NodeState, RemovalCause } from "../../model/timeline.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import type { Snapshot } from "../../scheduler/snapshot/snapshot.ts";
import { Budgets } from "./budgets.ts";
import { presentOf } from "./clock.ts";
import { Journal } from "./journal.ts";
import type { ClusterNode, ClusterPod, Owner } from "./pods-and-nodes.ts";
import { checkLimit } from "./refusal.ts";

export interface PodSeed {
  key: string;
  template: PodTemplate;
  source: FieldRef;
  owner: Owner;
  revision: number;
}

/** Each step is taken a moment after the last, so that pods of different steps differ in age. */
const SECONDS_A_STEP = 5;

/** The pods and nodes of a run, and the primitive changes to them. */
export class Cluster {
  readonly journal = new Journal();
  readonly snapshot: Snapshot = this.journal.snapshot;
  readonly budgets: Budgets;
  readonly seed: number;
  readonly owners: Owner[] = [];
  /** The owners that have something to catch up with. */
  readonly stale = new Set<Owner>();
  /** The owners that follow the nodes: DaemonSets. */
  readonly nodeWatchers: Owner[] = [];
  /** The latest pod of each `namespace/name`. */
  readonly podsByKey = new Map<string, ClusterPod>();
  /** Each node as it first appeared, by index. */
  readonly firstStates: NodeState[] = [];
  readonly findings: FieldDiagnostic[] = [];
  /** Simulated seconds since the start. */
  time = 0;
  step = 0;
  /** Rises whenever something happens that could let a Pending pod land. */
  changes = 0;
  private readonly present: number;

  constructor(objects: readonly KubeObject[], seed: number) {
    this.budgets = new Budgets(ofKind(objects, "PodDisruptionBudget"));
    this.present = presentOf(objects);
    this.seed = seed;
  }

  /** The cluster's clock, in seconds, against which listed timestamps are read. */
  now(): number {
    return this.present + this.time + this.step * SECONDS_A_STEP;
  }

  nodes(): ClusterNode[] {
    return this.snapshot.nodes().map(({ index }) => this.journal.nodes[index]!);
  }

  nodeNamed(name: string): ClusterNode | undefined {
    return this.journal.nodes[this.snapshot.nodeNamed(name)?.index ?? -1];
  }

  /** The pod is not yet known to the scheduler. */
  createPod({ key, template, source, owner, revision }: PodSeed): ClusterPod {
    const now = this.now();
    const pod: ClusterPod = {
      key,
      template,
      source,
      owner,
      revision,
      index: this.journal.pods.length,
      node: undefined,
      listed: undefined,
      nominatedNodeName: undefined,
      terminating: false,
      ready: true,
      gone: false,
      createdAt: now,
      startTime: now,
      readyAt: now,
      boundAt: 0,
    };
    this.journal.pods.push(pod);
    this.podsByKey.set(key, pod);
    owner.pods.add(pod);
    for (const budget of this.budgets.of(pod)) budget.add(pod);
    return pod;
  }

  /** Without a decision, the pod's `nodeName` put it there. */
  bind(pod: ClusterPod, { index: node }: { index: number }, decision?: number): void {
    const { time, journal } = this;
    journal.record(
      decision === undefined
        ? { kind: "assigned", time, pod: pod.index, node }
        : { kind: "bound", time, pod: pod.index, node, decision },
    );
    pod.boundAt = time;
    pod.readyAt = this.now();
    // A millisecond apart, so that pods of one step start in the order in which they were bound.
    pod.startTime = pod.readyAt + journal.events.length / 1000;
    this.podChanged(pod);
  }

  /** On a node that is not ready the pod stays Terminating, since no kubelet confirms that it has stopped. */
  deletePod(pod: ClusterPod, cause: RemovalCause): void {
    if (!pod.node || pod.node.state.ready) this.removePod(pod, cause);
    else if (!pod.terminating) {
      this.journal.record({ kind: "terminating", time: this.time, pod: pod.index, node: pod.node.index, cause });
      this.podChanged(pod);
    }
  }

  removePod(pod: ClusterPod, cause: RemovalCause): void {
    this.journal.record({ kind: "removed", time: this.time, pod: pod.index, node: pod.node?.index ?? -1, cause });
    pod.gone = true;
    pod.owner.pods.delete(pod);
    for (const budget of this.budgets.of(pod)) budget.pods.delete(pod);
    this.podChanged(pod);
  }

  /** For a node that is there from the start. */
  listNode(node: ClusterNode): void {
    this.register(node);
    this.snapshot.addNode(node);
  }

  addNode(node: ClusterNode): void {
    this.register(node);
    this.journal.record({ kind: "node-added", time: this.time, node: node.index });
    this.nodesChanged();
  }

  removeNode(node: ClusterNode): void {
    for (const pod of [...node.pods]) this.removePod(pod, "node-gone");
    this.journal.record({ kind: "node-removed", time: this.time, node: node.index });
    this.nodesChanged();
  }

  changeNode(
    node: ClusterNode,
    change: Partial<Pick<NodeState, "labels" | "taints" | "unschedulable" | "ready">>,
  ): void {
    const state = this.journal.nodeChanges.push({ before: node.state, after: { ...node.state, ...change } }) - 1;
    this.journal.record({ kind: "node-changed", time: this.time, node: node.index, state });
    if (change.ready !== undefined) for (const pod of node.pods) this.podChanged(pod);
    this.nodesChanged();
  }

  private register(node: ClusterNode): void {
    checkLimit("nodes", this.snapshot.nodeCount() + 1, node.state.source);
    node.index = this.journal.nodes.push(node) - 1;
    this.firstStates.push(node.state);
  }

  private podChanged(pod: ClusterPod): void {
    this.changes++;
    this.stale.add(pod.owner);
    for (const budget of this.budgets.of(pod)) budget.podsChanged();
  }

  private nodesChanged(): void {
    this.changes++;
    for (const owner of this.nodeWatchers) this.stale.add(owner);
  }
}
