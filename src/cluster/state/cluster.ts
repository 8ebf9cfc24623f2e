import { ensure } from "../../model/collections.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import type { FieldRef } from "../../model/field.ts";
import { type KubeObject, ofKind, type Pod as PodObject } from "../../model/objects.ts";
import type { Labels } from "../../model/pod.ts";
import type { NodeState, RemovalCause } from "../../model/timeline.ts";
import type { UndoLog } from "../../model/undo-log.ts";
import type { VolumeWait } from "../../model/volume-wait.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import { anchorsOfPod } from "../../scheduler/query.ts";
import type { Snapshot } from "../../scheduler/snapshot/snapshot.ts";
import { Quotas } from "../admission/quotas.ts";
import { Validation } from "../admission/validation.ts";
import { attach, hasStarted, noteAttached, waitingOn } from "../storage/attachments.ts";
import { Storage } from "../storage/storage.ts";
import { Budgets } from "./budgets.ts";
import { presentOf } from "./clock.ts";
import { Journal } from "./journal.ts";
import {
  type ClusterNode,
  type ClusterPod,
  isAvailable,
  isPending,
  type Owner,
  releasesPods,
} from "./pods-and-nodes.ts";
import { checkLimit } from "./refusal.ts";

export interface PodSeed {
  key: string;
  template: PodTemplate;
  source: FieldRef;
  owner: Owner;
  revision: number;
  listed?: PodObject;
}

/** Each step is taken a moment after the last, so that pods of different steps differ in age. */
const SECONDS_A_STEP = 5;

/** The pods and nodes of a run, and the primitive changes to them. */
export class Cluster {
  readonly journal = new Journal();
  readonly snapshot: Snapshot = this.journal.snapshot;
  readonly undo: UndoLog = this.snapshot.undo;
  readonly budgets: Budgets;
  readonly quotas: Quotas;
  readonly validation: Validation;
  readonly storage: Storage;
  readonly owners = this.undo.growing<Owner>();
  /** The owners whose pods have changed in this step: how many were available and Pending before, and at the worst. */
  readonly touched = new Map<Owner, { before: number; fewest: number; pendingBefore: number }>();
  /** The owners that have something to catch up with. */
  readonly stale = new Set<Owner>();
  /** The owners that are known to have nothing to do as they were found. */
  readonly idle = this.undo.skip(new Set<Owner>());
  /** The owners that follow the nodes: DaemonSets. */
  readonly nodeWatchers: Owner[] = [];
  /** The latest pod of each `namespace/name`. */
  readonly podsByKey = this.undo.skip(new Map<string, ClusterPod>());
  /** Each node as it first appeared, by index. */
  readonly firstStates = this.undo.growing<NodeState>();
  readonly findings: FieldDiagnostic[] = [];
  /** The zones that a step has failed as a whole, and none has recovered. */
  readonly failedZones = new Set<string>();
  /** Whether the seed has had a say yet. Until it has, every seed gives the same run. */
  leftToChance = false;
  /** The seed, for what only names it. */
  chosenSeed = 1;
  /** Simulated seconds since the start. */
  time = 0;
  step = 0;
  /** Rises whenever something happens that could let a Pending pod land. */
  changes = 0;
  /** Rises whenever a pod leaves a node. */
  departures = 0;
  private readonly present: number;
  private readonly ownersByKey = this.undo.skip(new Map<string, readonly Owner[]>());
  /** The pods that have been Terminating, some of them more than once. */
  private readonly terminated = this.undo.growing<ClusterPod>();

  constructor(objects: readonly KubeObject[]) {
    this.budgets = new Budgets(ofKind(objects, "PodDisruptionBudget"), this.undo);
    this.quotas = new Quotas(ofKind(objects, "ResourceQuota"), this.undo);
    this.validation = new Validation(objects, this);
    this.storage = new Storage(objects, this.snapshot);
    this.present = presentOf(objects);
  }

  /** For drawing lots. */
  get seed(): number {
    this.leftToChance = true;
    return this.chosenSeed;
  }

  /** The cluster's clock, in seconds, against which listed timestamps are read. */
  now(): number {
    return this.present + this.time + this.step * SECONDS_A_STEP;
  }

  nodes(): ClusterNode[] {
    // Every node that the snapshot holds is one of ours.
    return this.snapshot.nodes().slice() as ClusterNode[];
  }

  nodeNamed(name: string): ClusterNode | undefined {
    return this.journal.nodes[this.snapshot.nodeNamed(name)?.index ?? -1];
  }

  /** Whatever changes an owner in a branch saves it first. */
  isIdle(owner: Owner): boolean {
    return owner.savedIn === 0 && this.step === 0 && this.idle.has(owner);
  }

  /** Returns its index. */
  addOwner(owner: Owner, key: string): number {
    this.undo.set(this.ownersByKey, key, [...this.ownersNamed(key), owner]);
    return this.owners.push(owner) - 1;
  }

  /** By `namespace/name`. Workloads of different kinds may share one. */
  ownersNamed(key: string): readonly Owner[] {
    return this.ownersByKey.get(key) ?? [];
  }

  /** Those that are Terminating now. */
  terminatingPods(): ClusterPod[] {
    return [...new Set(this.terminated)].filter(({ gone }) => !gone);
  }

  /** The pod is not yet known to the scheduler. */
  createPod({ key, template, source, owner, revision, listed }: PodSeed): ClusterPod {
    const now = this.now();
    const pod: ClusterPod = {
      key,
      template,
      source,
      owner,
      revision,
      index: this.journal.pods.length,
      node: undefined,
      listed,
      wait: undefined,
      nominatedNodeName: undefined,
      terminating: false,
      ready: true,
      gone: false,
      removedFor: undefined,
      relabelled: undefined,
      createdAt: now,
      startTime: now,
      readyAt: now,
      boundAt: 0,
      counted: "other",
      savedIn: this.undo.branch,
    };
    pod.template = this.storage.withClaims(pod, hasStarted(listed));
    this.journal.pods.push(pod);
    this.undo.set(this.podsByKey, key, pod);
    this.undo.saveMembers(owner.pods);
    owner.pods.add(pod);
    this.recount(pod);
    for (const budget of this.budgets.of(pod)) budget.add(pod);
    return pod;
  }

  /** For a pod that is on its node from the start. */
  listPod(pod: ClusterPod, node: ClusterNode): void {
    const isRunning = hasStarted(pod.listed);
    this.journal.place(pod, node, isRunning);
    if (isRunning) noteAttached(pod, this.snapshot);
    this.recount(pod);
  }

  /** Without a decision, the pod's `nodeName` put it there. */
  bind(pod: ClusterPod, { index: node }: { index: number }, decision?: number): void {
    const { time, journal } = this;
    this.undo.saveFields(pod);
    journal.record(
      decision === undefined
        ? { kind: "assigned", time, pod: pod.index, node }
        : { kind: "bound", time, pod: pod.index, node, decision },
    );
    pod.boundAt = time;
    pod.readyAt = this.now();
    // A millisecond apart, so that pods of one step start in the order in which they were bound.
    pod.startTime = pod.readyAt + journal.events.length / 1000;
    this.attachVolumes(pod);
    this.podChanged(pod);
    this.wakeWaiting(pod, pod.node!);
  }

  /** Holds back a pod on a node that cannot have its volumes, and starts one that has waited and now can. */
  attachVolumes(pod: ClusterPod): void {
    if (pod.terminating) return;
    const wait = attach(pod, this.snapshot);
    if (wait) this.holdBack(pod, wait);
    else if (pod.wait) this.markReady(pod);
  }

  markReady(pod: ClusterPod): void {
    this.undo.saveFields(pod);
    this.journal.record({ kind: "ready", time: this.time, pod: pod.index, node: pod.node!.index });
    pod.wait = undefined;
    pod.ready = true;
    pod.readyAt = this.now();
    this.podChanged(pod);
  }

  /** On a node that is not ready the pod stays Terminating, since no kubelet confirms that it has stopped. */
  deletePod(pod: ClusterPod, cause: RemovalCause): void {
    if (!pod.node || releasesPods(pod.node.state)) this.removePod(pod, cause);
    else if (!pod.terminating) {
      this.undo.saveFields(pod);
      pod.removedFor = cause;
      this.journal.record({ kind: "terminating", time: this.time, pod: pod.index, node: pod.node.index, cause });
      this.podChanged(pod);
    }
  }

  /** Without a cause, admission has refused the pod, so it never shows. */
  removePod(pod: ClusterPod, cause?: RemovalCause): void {
    this.undo.saveFields(pod);
    this.undo.saveMembers(pod.owner.pods);
    const { node } = pod;
    if (cause)
      this.journal.record({ kind: "removed", time: this.time, pod: pod.index, node: node?.index ?? -1, cause });
    if (node) this.departures++;
    pod.gone = true;
    pod.removedFor ??= cause;
    pod.owner.pods.delete(pod);
    for (const budget of this.budgets.of(pod)) budget.pods.delete(pod);
    this.storage.podRemoved(pod);
    this.podChanged(pod);
    if (node) this.wakeWaiting(pod, node);
  }

  relabel(pod: ClusterPod, labels: Labels): void {
    this.undo.saveFields(pod);
    for (const budget of this.budgets.of(pod)) budget.pods.delete(pod);
    this.podChanged(pod);
    const all = { ...pod.template.labels, ...labels };
    pod.relabelled = { ...pod.template, labels: all, ...anchorsOfPod(pod.template.namespace, all) };
    for (const budget of this.budgets.of(pod)) budget.add(pod);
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
    this.nodeChanged(node);
  }

  removeNode(node: ClusterNode): void {
    for (const pod of [...node.pods]) this.removePod(pod, "node-gone");
    this.journal.record({ kind: "node-removed", time: this.time, node: node.index });
    this.nodeChanged(node);
  }

  changeNode(
    node: ClusterNode,
    change: Partial<Pick<NodeState, "labels" | "taints" | "unschedulable" | "ready">>,
  ): void {
    this.undo.save(node);
    const state = this.journal.nodeChanges.push({ before: node.state, after: { ...node.state, ...change } }) - 1;
    this.journal.record({ kind: "node-changed", time: this.time, node: node.index, state });
    if (!node.state.ready && releasesPods(node.state))
      for (const pod of node.pods.filter(({ terminating }) => terminating)) this.removePod(pod, "node-gone");
    for (const pod of change.ready === undefined ? [] : node.pods) {
      this.podChanged(pod);
      this.wakeWaiting(pod, node);
    }
    this.nodeChanged(node);
  }

  /** To be called after any change that bears on whether the pod is available. */
  podChanged(pod: ClusterPod): void {
    this.changes++;
    this.recount(pod);
    this.stale.add(pod.owner);
    if (pod.gone || pod.terminating) this.quotas.release(pod, this.stale);
    for (const budget of this.budgets.of(pod)) budget.podsChanged();
  }

  private holdBack(pod: ClusterPod, wait: VolumeWait): void {
    if (JSON.stringify(wait) === JSON.stringify(pod.wait)) return;
    const { journal, time } = this;
    this.undo.saveFields(pod);
    const index = journal.volumeWaits.push({ ...wait, pod: pod.index }) - 1;
    journal.record({ kind: "volume-wait", time, pod: pod.index, node: pod.node!.index, wait: index });
    pod.wait = wait;
    pod.ready = false;
    this.podChanged(pod);
  }

  private wakeWaiting(pod: ClusterPod, node: ClusterNode): void {
    for (const other of waitingOn(pod, node, this.snapshot)) this.attachVolumes(other);
  }

  private register(node: ClusterNode): void {
    node.volumeLimits = this.storage.catalog.limitsOf(node.state);
    checkLimit("nodes", this.snapshot.nodeCount() + 1, node.state.source);
    node.index = this.journal.nodes.push(node) - 1;
    this.firstStates.push(node.state);
    for (const fixed of [node.state, node.allocatable, node.capacity, node.images]) this.undo.skip(fixed);
  }

  private recount(pod: ClusterPod): void {
    const { owner } = pod;
    const { counts } = owner;
    this.undo.saveFields(pod);
    this.undo.save(owner);
    const { available, pending } = counts;
    const dip = ensure(this.touched, owner, () => ({ before: available, fewest: available, pendingBefore: pending }));
    if (pod.counted !== "other") counts[pod.counted]--;
    pod.counted = isPending(pod) ? "pending" : "other";
    if (isAvailable(pod)) pod.counted = "available";
    if (pod.counted !== "other") counts[pod.counted]++;
    dip.fewest = Math.min(dip.fewest, counts.available);
    if (pod.terminating && !pod.gone) this.terminated.push(pod);
    owner.podChanged?.(pod);
  }

  private nodeChanged(node: ClusterNode): void {
    this.changes++;
    for (const owner of this.nodeWatchers) {
      this.undo.save(owner);
      owner.nodeChanged?.(node);
      this.stale.add(owner);
    }
  }
}
