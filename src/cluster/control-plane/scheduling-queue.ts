// Follows pkg/scheduler/backend/queue/scheduling_queue.go, without its back-off.
import type { Decision } from "../../model/outcome.ts";
import type { HoldReason } from "../../model/timeline.ts";
import type { Profile } from "../../scheduler/profile.ts";
import { type Attempt, Scheduler, type SchedulerSetup } from "../../scheduler/scheduler.ts";
import type { Cluster } from "../state/cluster.ts";
import type { ClusterPod, Work } from "../state/pods-and-nodes.ts";

export interface DecisionRecord {
  pod: ClusterPod;
  profile: Profile;
  attempt: Attempt;
  /** The index of its event. */
  event: number;
}

/** The node that wins the tie of a decision, if any is named. */
export type Favorite = (decision: number, pod: string) => string | undefined;

interface Waiting {
  profile: Profile;
  message: string | undefined;
  summary: string | undefined;
  /** The cluster's `changes` when it was last tried. */
  triedAt: number;
  /** True while trying it again is sure to fail. */
  stillFails?: (() => boolean) | undefined;
}

/** Puts pods before the scheduler and carries out what it decides. */
export class Queue {
  readonly records: DecisionRecord[];
  /** The pods that the scheduler has marked Unschedulable. */
  readonly unschedulable = new Map<ClusterPod, Waiting>();
  readonly held = new Map<ClusterPod, HoldReason>();
  scheduler: Scheduler;
  private readonly cluster: Cluster;
  private readonly setup: Omit<SchedulerSetup, "seed">;
  private isPatient = false;
  private favorite: Favorite = () => undefined;

  constructor(cluster: Cluster, setup: Omit<SchedulerSetup, "seed">) {
    this.cluster = cluster;
    this.setup = setup;
    this.records = cluster.undo.growing();
    this.scheduler = new Scheduler({ ...setup, seed: cluster.chosenSeed });
    for (const profile of setup.profiles.values()) cluster.undo.skip(profile);
  }

  /** Says how ties are broken, before the first pod is submitted. */
  begin(seed: number, favorite: Favorite): void {
    const onDraw = (): void => {
      this.cluster.leftToChance = true;
    };
    this.scheduler = new Scheduler({ ...this.setup, seed, onDraw });
    this.favorite = favorite;
  }

  /** Gives a new pod its first attempt. */
  submit(pod: ClusterPod): void {
    const { nodeName, schedulingGates } = pod.template.spec;
    const profile = this.scheduler.profileOf(pod.template);
    const named = nodeName ? this.cluster.nodeNamed(nodeName) : undefined;
    if (named) this.cluster.bind(pod, named);
    else if (nodeName) this.hold(pod, "unknown-node");
    else if (!profile) this.hold(pod, "unknown-scheduler");
    else if (schedulingGates?.length && profile.honorsGates) this.hold(pod, "gated");
    else this.attempt(pod, profile);
  }

  /** Tries again each waiting pod for which something has changed, by priority and then by age. */
  *retry(): Work {
    const isDue = ({ triedAt, stillFails }: Waiting): boolean =>
      triedAt !== this.cluster.changes && !(this.isPatient && stillFails?.());
    let isAnyDue = false;
    this.unschedulable.forEach((waiting, pod) => {
      if (pod.gone) this.unschedulable.delete(pod);
      else isAnyDue ||= isDue(waiting);
    });
    if (!isAnyDue) return;
    const all = [...this.unschedulable].sort(([a], [b]) => b.template.priority - a.template.priority);
    for (const [pod, waiting] of all) {
      if (!pod.gone && isDue(waiting)) {
        this.attempt(pod, waiting.profile);
        yield;
      }
    }
  }

  /**
   * While the work goes on, a waiting pod is tried only after a change that might help it, as with the scheduler's
   * queueing hints, and failing again is no decision. At the end each is due an attempt, which gives its message.
   */
  *patiently(work: Work): Work {
    const { changes } = this.cluster;
    this.isPatient = true;
    yield* work;
    this.isPatient = false;
    if (this.cluster.changes === changes) return;
    for (const [pod, waiting] of this.unschedulable) this.unschedulable.set(pod, { ...waiting, triedAt: -1 });
  }

  decisions(): Decision[] {
    return this.records.map(({ pod: { key: pod }, attempt: { node, message, preemption } }) => {
      if (node) return { pod, node: node.state.name };
      if (!preemption) return { pod, node: null, message };
      return {
        pod,
        node: null,
        message,
        preemption: { node: preemption.node.state.name, victims: preemption.victims.map(({ key }) => key) },
      };
    });
  }

  private hold(pod: ClusterPod, reason: HoldReason): void {
    this.held.set(pod, reason);
    this.cluster.journal.record({ kind: "held", time: this.cluster.time, pod: pod.index, reason });
  }

  private attempt(pod: ClusterPod, profile: Profile): void {
    const { cluster } = this;
    const { journal, time } = cluster;
    const decision = this.records.length;
    const attempt = this.scheduler.schedule(pod, profile, this.favorite(decision, pod.key));
    const { node, message, summary, preemption } = attempt;
    if (!node && !preemption) {
      const before = this.unschedulable.get(pod);
      const { changes: triedAt, departures } = cluster;
      const { countsHold } = attempt;
      const stillFails = countsHold && (() => cluster.departures === departures && countsHold());
      const said = this.isPatient && before ? before : { message, summary };
      this.unschedulable.set(pod, { ...said, profile, triedAt, stillFails });
      // Kubernetes requeues a pod only for a change that might help it, so a failure word for word is no new attempt.
      if (before && before.message === said.message) return;
    }
    this.records.push({ pod, profile, attempt, event: journal.events.length });
    if (node) {
      this.unschedulable.delete(pod);
      cluster.bind(pod, node, decision);
    } else if (preemption) {
      journal.record({ kind: "preempting", time, pod: pod.index, node: preemption.node.index, decision });
      const victims = new Set(preemption.victims);
      for (const victim of journal.nodes[preemption.node.index]!.pods.filter((other) => victims.has(other)))
        cluster.removePod(victim, "preempted");
      cluster.undo.saveFields(pod);
      pod.nominatedNodeName = preemption.node.state.name;
      this.attempt(pod, profile);
    } else journal.record({ kind: "unschedulable", time, pod: pod.index, decision });
  }
}
