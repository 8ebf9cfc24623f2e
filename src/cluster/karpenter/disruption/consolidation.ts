// Whether some nodes can go, and for what. Follows disruption/consolidation.go, multinodeconsolidation.go and balanced.go.
import { groupBy, sumOf } from "../../../model/collections.ts";
import { CAPACITY_TYPE, type DisruptionReason } from "../../../model/karpenter.ts";
import { INSTANCE_TYPE } from "../../../model/machine.ts";
import type { Work } from "../../state/pods-and-nodes.ts";
import { offeringsFor, shortOfMinValues, worstPrice } from "../cloud/catalog.ts";
import type { KarpenterMoment } from "../moment.ts";
import type { PlannedClaim } from "../provisioning/planned-claim.ts";
import type { PodError } from "../provisioning/pod-error.ts";
import type { Solution } from "../provisioning/solve.ts";
import { allows, narrowed, oneOf, valuesOf } from "../requirements.ts";
import { costOf, type DisruptionCandidate } from "./candidates.ts";
import type { Stay } from "./stay.ts";

export const FEWEST_SPOT_TYPES = 15;
export const LEAST_SCORE = 0.5;
const MOST_ERRORS = 5;
const MOST_AT_ONCE = 101;

/** Nodes to remove, and where their pods are to go. */
export interface Command extends Pick<Solution, "claims" | "existing"> {
  reason: DisruptionReason;
  candidates: readonly DisruptionCandidate[];
}

export function isCommand(answer: Command | Stay): answer is Command {
  return !("kind" in answer);
}

function priceOf(candidates: readonly DisruptionCandidate[]): number {
  return sumOf(candidates, ({ price }) => price);
}

/** The command, if every pod that would have to move finds a place. */
export function* tryWithout(
  candidates: readonly DisruptionCandidate[],
  reason: DisruptionReason,
  moment: KarpenterMoment,
): Work<Command | Stay> {
  const nodes = candidates.map(({ node }) => node);
  const { claims, existing, failed } = yield* moment.solve(nodes, { consolidating: reason === "Underutilized" });
  for (const { view, pods } of existing.filter(({ view }) => !view.initialized))
    for (const pod of pods.filter(({ node }) => node && nodes.includes(node)))
      failed.set(pod, (): PodError[] => [{ kind: "uninitialized", node: view.node.state.name }]);
  const homeless = [...failed].filter(([pod]) => pod.node);
  if (homeless.length === 0) return { reason, candidates, claims, existing };
  const refused = homeless.slice(0, MOST_ERRORS).map(([pod, errors]) => ({ pod, errors: errors() }));
  return { kind: "unschedulable", refused, count: homeless.length };
}

function keepCheaper(claim: PlannedClaim, price: number, { setup: { catalog } }: KarpenterMoment): Stay | undefined {
  const { options, requirements } = claim;
  claim.cheaperThan = Math.min(price, claim.cheaperThan ?? Infinity);
  claim.options = options.filter((type) => worstPrice(type, requirements) < price);
  if (claim.options.length === 0) {
    const [cheapest] = catalog.byPrice(options, requirements);
    return { kind: "none-cheaper", type: cheapest!.name, price: worstPrice(cheapest!, requirements) };
  }
  const keys = [...shortOfMinValues(claim.options, requirements).keys()];
  return keys.length > 0 ? { kind: "min-values", keys } : undefined;
}

function keepToSpot(claim: PlannedClaim): void {
  const set = oneOf(CAPACITY_TYPE, ["spot"]);
  const requirements = narrowed(claim.requirements, [set]);
  // Where nothing is sold as spot, the launch would fail.
  if (!claim.options.some((type) => offeringsFor(type, requirements).length > 0)) return;
  claim.requirements = requirements;
  claim.rules.push({ origin: "replacement", set });
}

function spotForSpot(
  claim: PlannedClaim,
  candidates: readonly DisruptionCandidate[],
  moment: KarpenterMoment,
): Stay | undefined {
  if (!moment.setup.spotToSpot) return { kind: "spot-to-spot" };
  keepToSpot(claim);
  const refusal = keepCheaper(claim, priceOf(candidates), moment);
  if (refusal || candidates.length > 1) return refusal;
  const { options, requirements } = claim;
  if (options.length < FEWEST_SPOT_TYPES) return { kind: "few-spot-types", count: options.length };
  let kept = FEWEST_SPOT_TYPES;
  while (shortOfMinValues(options.slice(0, kept), requirements).size > 0) kept++;
  claim.options = options.slice(0, kept);
  return undefined;
}

/** Narrows the replacement to what is sure to save money. */
function whyNoReplacement(
  claim: PlannedClaim,
  candidates: readonly DisruptionCandidate[],
  moment: KarpenterMoment,
): Stay | undefined {
  const allowsSpot = allows(valuesOf(claim.requirements, CAPACITY_TYPE), "spot");
  const areSpot = candidates.every(({ node }) => node.state.labels[CAPACITY_TYPE] === "spot");
  const refusal =
    allowsSpot && areSpot ? spotForSpot(claim, candidates, moment) : keepCheaper(claim, priceOf(candidates), moment);
  if (refusal) return refusal;
  if (allowsSpot && !areSpot) keepToSpot(claim);
  // To replace several nodes by one of their own type would only be to delete the others.
  const names = new Set(claim.options.map(({ name }) => name));
  const alike = candidates.filter(({ node }) => names.has(node.state.labels[INSTANCE_TYPE]!));
  if (candidates.length === 1 || alike.length === 0) return undefined;
  return keepCheaper(claim, Math.min(...alike.map(({ price }) => price)), moment);
}

/** Under `Balanced`, the share of a pool's price that is saved is set against the share of its pods that move. */
function whyNotWorthIt(
  { candidates, claims: [claim] }: Command,
  { managed, setup }: KarpenterMoment,
): Stay | undefined {
  const prices = claim && setup.catalog.cheapest(claim.requirements);
  const total = priceOf(candidates);
  const saving = total - (prices ? Math.min(...claim.options.map(({ index }) => prices[index]!)) : 0);
  for (const [pool, own] of groupBy(candidates, (candidate) => candidate.pool)) {
    if (pool.spec.disruption?.consolidationPolicy !== "Balanced") continue;
    const members = managed.all().flatMap(([node, each]) => (each.pool === pool ? node : []));
    const saved = (saving * priceOf(own)) / total / sumOf(members, ({ state }) => state.price ?? 0);
    const score = saved / (sumOf(own, ({ cost }) => cost) / sumOf(members, costOf)) || 0;
    if (score < LEAST_SCORE) return { kind: "not-worth-it", score };
  }
  return undefined;
}

export function* consolidate(
  candidates: readonly DisruptionCandidate[],
  moment: KarpenterMoment,
): Work<Command | Stay> {
  const command = yield* tryWithout(candidates, "Underutilized", moment);
  if (!isCommand(command)) return command;
  const { claims } = command;
  if (claims.length > 1) return { kind: "several-claims", count: claims.length };
  return (claims[0] && whyNoReplacement(claims[0], candidates, moment)) ?? whyNotWorthIt(command, moment) ?? command;
}

/** Only the first so many are ever tried together, so one stuck node at the front defeats it. */
export function* consolidateSeveral(
  candidates: readonly DisruptionCandidate[],
  moment: KarpenterMoment,
): Work<Command | undefined> {
  let best: Command | undefined;
  for (let [low, high] = [1, Math.min(candidates.length, MOST_AT_ONCE) - 1]; low <= high; ) {
    const middle = (low + high) >> 1;
    const answer = yield* consolidate(candidates.slice(0, middle + 1), moment);
    if (isCommand(answer)) [best, low] = [answer, middle + 1];
    else high = middle - 1;
  }
  return best;
}
