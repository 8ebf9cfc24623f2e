// Follows pkg/scheduler/schedule_one.go.
import { draw, hashText, mix } from "../model/hash.ts";
import { Filtering } from "./filtering.ts";
import type { NodeInfo, PodInfo } from "./node.ts";
import { Plan } from "./plan.ts";
import type { PodTemplate } from "./pod.ts";
import { type Preemption, type PreemptionContext, preempt } from "./preemption.ts";
import { DEFAULT_SCHEDULER, type Profile, type Profiles } from "./profile.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

/** The result of one cycle, with what it takes to trace the cycle again. */
export interface Attempt {
  node?: NodeInfo;
  message?: string;
  /** The message without what preemption adds to it. */
  summary?: string;
  preemption?: Preemption;
  /** For a failure: true while the nodes, and the pods that its rules count, are as they were. Others may have landed. */
  countsHold?: (() => boolean) | undefined;
  /** Where in the search order the search began. */
  start: number;
  /** The node won because preemption had cleared it, or because the caller named it to break a tie. */
  favored?: "nominated" | "pinned";
}

type Failed = Pick<Attempt, "message" | "summary" | "countsHold">;

export interface SchedulerSetup {
  snapshot: Snapshot;
  profiles: Profiles;
  seed: number;
  /** Called when the seed has had a say. */
  onDraw?(): void;
  budgetsOf: PreemptionContext["budgetsOf"];
}

/** Decides; binding the pod and removing victims are the caller's to do. */
export class Scheduler {
  private nextStart = 0;
  private selections = 0;
  private plan: Plan | undefined;
  /** Replicas that find the cluster unchanged fail alike, which spares a scan for each. */
  private readonly failures = new Map<PodTemplate, (pod: string) => Failed>();
  private failuresGeneration = -1;
  private readonly setup: SchedulerSetup;

  constructor(setup: SchedulerSetup) {
    this.setup = setup;
  }

  /** The same scheduler, with no memory of what it has placed. */
  afresh(): Scheduler {
    return new Scheduler(this.setup);
  }

  profileOf({ spec }: PodTemplate): Profile | undefined {
    return this.setup.profiles.get(spec.schedulerName || DEFAULT_SCHEDULER);
  }

  /** `favorite` wins if, and only if, it has the top score. */
  schedule(pod: PodInfo, profile: Profile, favorite?: string): Attempt {
    const { snapshot } = this.setup;
    const start = this.nextStart;
    if (this.failuresGeneration !== snapshot.generation && this.failures.size > 0) this.failures.clear();
    const known = this.failures.get(pod.template);
    if (known) return { start, ...known(pod.key) };

    const plan = this.namesOneNode(pod, profile) ? undefined : this.planFor(pod, profile);
    const filtering = plan ?? new Filtering(profile, pod, snapshot);
    const nominated = pod.nominatedNodeName === undefined ? undefined : snapshot.nodeNamed(pod.nominatedNodeName);
    if (nominated && filtering.passes(nominated.slot)) return { start, node: nominated, favored: "nominated" };

    const { feasible, examined } = filtering.search(start);
    if (feasible.length === 0) return { start, ...this.fail(pod, profile, plan) };
    this.nextStart = (start + examined) % snapshot.nodeCount();
    if (!plan) return { start, node: snapshot.node(feasible[0]!) };
    const best = feasible.length === 1 ? feasible : plan.topScorers(feasible);
    if (best.length > 1) this.setup.onDraw?.();
    const drawn = profile.release.rotatesTies ? this.nextInRotation(best) : this.drawAmong(best, pod);
    const pinned = favorite === undefined ? undefined : snapshot.nodeNamed(favorite);
    if (pinned && best.includes(pinned.slot)) return { start, node: pinned, favored: "pinned" };
    return { start, node: snapshot.node(drawn) };
  }

  private planFor(pod: PodInfo, profile: Profile): Plan {
    if (profile.tellsReplicasApart || !this.plan?.serves(pod))
      this.plan = new Plan(profile, pod, this.setup.snapshot, this.plan);
    this.plan.begin();
    return this.plan;
  }

  /** As each pod of a DaemonSet does. A plan for all the nodes would be wasted on it. */
  private namesOneNode(pod: PodInfo, { preFilters }: Profile): boolean {
    if (!pod.template.nodeRulesKey) return false;
    const results = preFilters.map(({ plugin }) => plugin.preFilter?.(pod, this.setup.snapshot));
    return results.some((result) => result && "nodeNames" in result && result.nodeNames.size === 1);
  }

  /** Each node's ticket depends on the seed, the pod and its own name alone. */
  private drawAmong(slots: Int32Array, pod: PodInfo): number {
    const { snapshot, seed } = this.setup;
    const names = snapshot.layoutMemo("nameHashes", "", () => {
      const hashes = new Int32Array(snapshot.slots);
      for (const { slot, state } of snapshot.nodes()) hashes[slot] = hashText(state.name);
      return hashes;
    });
    return highestTicket(slots, names, draw(seed, pod.key));
  }

  /** The seed stands for how many pods the scheduler had placed before. */
  private nextInRotation(slots: Int32Array): number {
    const { snapshot, seed } = this.setup;
    const descending = slots.toSorted((a, b) => (snapshot.node(a).state.name < snapshot.node(b).state.name ? 1 : -1));
    return descending[(Math.abs(seed - 1) + this.selections++) % slots.length]!;
  }

  private fail(pod: PodInfo, profile: Profile, plan: Plan | undefined): Omit<Attempt, "start"> {
    const { snapshot, seed, budgetsOf } = this.setup;
    const filtering = new Filtering(profile, pod, snapshot);
    const diagnosis = filtering.diagnose();
    const context = { filtering, snapshot, budgetsOf, lot: draw(seed, pod.key) };
    const { formatFailure, traits } = profile.release;
    const worthTrying = [
      ...diagnosis.statuses.filter(({ resolvable }) => resolvable).map(({ node }) => node),
      ...(traits.preemptsOnLeftOutNodes ? filtering.leftOut() : []),
    ];
    const result = profile.preemption && preempt(pod, worthTrying, profile.preemption, context);
    const summary = formatFailure({ ...diagnosis, tail: "" });
    if (typeof result === "object") {
      this.setup.onDraw?.();
      const found = `preemption: found a potential placement for pod on node ${result.node.state.name}, preempting ${result.victims.length} victims`;
      const message = traits.saysPreemptionFound ? formatFailure({ ...diagnosis, tail: found }) : summary;
      return { preemption: result, message: message(pod.key), summary: summary(pod.key) };
    }
    const words = profile.deallocatesClaims && traits.saysNoClaimsToDeallocate ? ["no new claims to deallocate"] : [];
    if (result) words.push(`preemption: ${result}`);
    // After a PreFilter's refusal DynamicResources finds no state of its own, and its error is all that is said.
    const tail = diagnosis.refusal && profile.deallocatesClaims ? "not found" : words.join(", ");
    const message = formatFailure({ ...diagnosis, tail });
    // A claim can change while no pod moves.
    const countsHold = pod.template.claims.length === 0 ? plan?.watchCounts() : undefined;
    const text = (key: string): Failed => ({
      countsHold,
      message: message(key),
      summary: summary(key),
    });
    if (!profile.tellsReplicasApart) this.failures.set(pod.template, text);
    this.failuresGeneration = snapshot.generation;
    return text(pod.key);
  }
}

function highestTicket(slots: Int32Array, names: Int32Array, lot: number): number {
  let winner = slots[0]!;
  let highest = mix(lot, names[winner]!);
  for (let i = 1; i < slots.length; i++) {
    const ticket = mix(lot, names[slots[i]!]!);
    if (ticket <= highest) continue;
    highest = ticket;
    winner = slots[i]!;
  }
  return winner;
}
