// One pass over the nodes, which changes nothing. Follows disruption/controller.go.
import { ensure, groupBy } from "../../../model/collections.ts";
import { draw } from "../../../model/hash.ts";
import type { DisruptionReason, KarpenterNodePool } from "../../../model/karpenter.ts";
import type { ClusterNode, Work } from "../../state/pods-and-nodes.ts";
import type { KarpenterMoment } from "../moment.ts";
import { costOf, type DisruptionCandidate, isEmpty, whyNoCandidate, whyNotConsolidated } from "./candidates.ts";
import { type Command, consolidate, consolidateSeveral, isCommand, tryWithout } from "./consolidation.ts";
import { holdOn } from "./eviction.ts";
import { type Allowance, allowanceOf } from "./pool-budgets.ts";
import { lapsesAt, type Stay } from "./stay.ts";

export class DisruptionPass {
  /** The last word on each node that was looked at and stays. */
  readonly kept = new Map<ClusterNode, Stay>();
  private readonly moment: KarpenterMoment;
  private readonly drifted: DisruptionCandidate[] = [];
  /** Those that save the most for the least disruption first. */
  readonly consolidatable: DisruptionCandidate[] = [];
  private readonly allowances = new Map<string, Allowance>();

  constructor(moment: KarpenterMoment) {
    const { cluster, managed: nodes } = moment;
    this.moment = moment;
    for (const [node, managed] of nodes.all()) {
      const excluded = whyNoCandidate(node, managed, moment);
      if (excluded) {
        this.kept.set(node, excluded);
        continue;
      }
      const candidate = { node, managed, pool: managed.pool!, price: node.state.price ?? 0, cost: costOf(node) };
      const hold = holdOn(node.pods, cluster, nodes.start);
      const hasDrifted = managed.drift && managed.drift.since <= cluster.time;
      if (hasDrifted && (!hold || managed.gracePeriod < Infinity)) this.drifted.push(candidate);
      const stay = hold ?? whyNotConsolidated(candidate, moment);
      if (stay) this.kept.set(node, stay);
      else this.consolidatable.push(candidate);
    }
    const byChance = (a: DisruptionCandidate, b: DisruptionCandidate): number =>
      this.chance(a.node.state.name) - this.chance(b.node.state.name);
    this.consolidatable.sort((a, b) => b.price / b.cost - a.price / a.cost || byChance(a, b));
    this.drifted.sort(
      (a, b) =>
        Number(isEmpty(b)) - Number(isEmpty(a)) || a.managed.drift!.since - b.managed.drift!.since || byChance(a, b),
    );
  }

  /** What each method would do, in their order. Karpenter carries out the first and starts again. */
  *commands(): Generator<Command | undefined, void, void> {
    const { moment, consolidatable } = this;
    const empty = this.withinBudgets(consolidatable.filter(isEmpty), "Empty");
    if (empty.length > 0) yield { reason: "Empty", candidates: empty, claims: [], existing: [] };
    for (const candidate of this.drifted)
      yield* this.alone(candidate, "Drifted", () => tryWithout([candidate], "Drifted", moment));
    const occupied = consolidatable.filter((candidate) => !isEmpty(candidate));
    yield yield* pausing(consolidateSeveral(this.withinBudgets(occupied, "Underutilized"), moment));
    for (const candidate of this.poolsInTurn(occupied))
      yield* this.alone(candidate, "Underutilized", () => consolidate([candidate], moment));
  }

  private keep(node: ClusterNode, stay: Stay): void {
    const earlier = this.kept.get(node);
    const repeats = earlier?.kind === stay.kind && lapsesAt(earlier) >= lapsesAt(stay);
    this.kept.set(node, { ...stay, earlier: repeats ? earlier.earlier : earlier });
  }

  private *alone(
    candidate: DisruptionCandidate,
    reason: DisruptionReason,
    attempt: () => Work<Command | Stay>,
  ): Generator<Command | undefined, void, void> {
    if (this.withinBudgets([candidate], reason).length === 0) return;
    const answer = yield* pausing(attempt());
    if (isCommand(answer)) yield answer;
    else this.keep(candidate.node, answer);
  }

  private withinBudgets(candidates: readonly DisruptionCandidate[], reason: DisruptionReason): DisruptionCandidate[] {
    const used = new Map<KarpenterNodePool, number>();
    return candidates.filter(({ node, pool }) => {
      const allowance = ensure(this.allowances, `${reason} ${pool.metadata.name}`, () =>
        allowanceOf(pool, reason, this.moment),
      );
      const count = used.get(pool) ?? allowance.taken;
      used.set(pool, count + 1);
      if (allowance.taken >= allowance.allowed || (reason === "Empty" && count >= allowance.allowed))
        this.keep(node, allowance);
      return count < allowance.allowed;
    });
  }

  private poolsInTurn(candidates: readonly DisruptionCandidate[]): DisruptionCandidate[] {
    const turns = [...groupBy(candidates, ({ managed }) => managed.poolName)].flatMap(([pool, members]) =>
      members.map((candidate, turn) => ({ candidate, turn, chance: this.chance(pool) })),
    );
    return turns.sort((a, b) => a.turn - b.turn || a.chance - b.chance).map(({ candidate }) => candidate);
  }

  private chance(name: string): number {
    return draw(this.moment.cluster.seed, `disrupt ${name}`);
  }
}

/** Gives undefined wherever the work pauses. */
function* pausing<Result>(work: Work<Result>): Generator<undefined, Result, void> {
  for (let next = work.next(); ; next = work.next()) {
    if (next.done) return next.value;
    yield undefined;
  }
}
