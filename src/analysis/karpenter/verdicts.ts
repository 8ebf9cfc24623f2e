// What time would bring each of Karpenter's nodes, and what preferences cost.
import type { Command } from "../../cluster/karpenter/disruption/consolidation.ts";
import { outlookOf } from "../../cluster/karpenter/disruption/outlook.ts";
import type { Stay } from "../../cluster/karpenter/disruption/stay.ts";
import type { Karpenter } from "../../cluster/karpenter/karpenter.ts";
import { DRIFT_WORDS, type KarpenterNodeWords, nodeWords } from "../../cluster/karpenter/words/node-words.ts";
import { stayText } from "../../cluster/karpenter/words/upstream.ts";
import type { Simulation } from "../../cluster/results/simulation.ts";
import type { ClusterNode } from "../../cluster/state/pods-and-nodes.ts";
import { formatPrice } from "../../model/cost.ts";
import type { FieldRef } from "../../model/field.ts";
import { type KubeObject, specOf } from "../../model/objects.ts";
import { bareName, listOf, plural } from "../../model/phrase.ts";
import type { Task } from "../../model/task.ts";
import { rerun, withSpec } from "../run/rerun.ts";
import { namesOf } from "./overview.ts";

export interface KarpenterNodeRow extends KarpenterNodeWords {
  node: string;
  /** Karpenter's own word, or words. */
  reason: string;
  unneeded: boolean;
}

const PAUSES_A_REPORT = 16;

const LONGEST_REASON = 200;

function clipped(text: string): string {
  return text.length > LONGEST_REASON ? `${text.slice(0, LONGEST_REASON)}…` : text;
}

function goingWords(
  node: ClusterNode,
  { reason, candidates, claims, existing }: Command,
  { managed }: Karpenter,
): KarpenterNodeWords {
  const { drift } = managed.of(node)!;
  if (reason === "Empty") return { badge: "empty", text: "It is empty, and goes as time passes." };
  if (reason === "Drifted" && drift)
    return {
      badge: "drifted",
      text: `It has drifted, and goes as time passes: ${DRIFT_WORDS[drift.cause]}.`,
      field: drift.field,
    };
  const others = candidates.map((candidate) => candidate.node).filter((other) => other !== node);
  const [claim] = claims;
  const replacement = claim && `a new ${claim.catalog.byPrice(claim.options, claim.requirements)[0]?.name}`;
  const homes = listOf([...(replacement ? [replacement] : []), ...existing.map(({ view }) => view.node.state.name)], 3);
  const text = `It could go as time passes${others.length > 0 ? `, with ${namesOf(others)}` : ""}: its pods fit on ${homes}.`;
  return { badge: "could go", text };
}

/** Those that something holds come first, then those that could go, then those that are simply needed. */
export function* verdictsOf(karpenter: Karpenter): Task<KarpenterNodeRow[]> {
  const work = outlookOf(karpenter);
  let next = work.next();
  for (let pauses = 0; !next.done; next = work.next())
    if (++pauses % PAUSES_A_REPORT === 0) yield { done: 0, total: 1 };
  const stays = ([node, stay]: [ClusterNode, Stay]): KarpenterNodeRow => {
    const managed = karpenter.managed.of(node)!;
    return {
      node: node.state.name,
      unneeded: false,
      reason: clipped(stayText(stay, managed.poolName)),
      ...nodeWords(stay, node, managed),
    };
  };
  const going = [...next.value.going].map(
    ([node, command]): KarpenterNodeRow => ({
      node: node.state.name,
      unneeded: true,
      reason: command.reason,
      ...goingWords(node, command, karpenter),
    }),
  );
  const kept = [...next.value.kept].filter(([, { kind }]) => kind !== "no-pool");
  const isNeeded = ([, { kind, preference }]: [ClusterNode, Stay]): boolean =>
    !preference && ["none-cheaper", "several-claims", "spot-to-spot"].includes(kind);
  const byName = (a: KarpenterNodeRow, b: KarpenterNodeRow): number =>
    a.node.localeCompare(b.node, "en", { numeric: true });
  const tiers = [kept.filter((entry) => !isNeeded(entry)).map(stays), going, kept.filter(isNeeded).map(stays)];
  return tiers.flatMap((rows) => rows.sort(byName));
}

export interface PreferenceCost {
  text: string;
  field: FieldRef | undefined;
}

/** Undefined unless a preference shaped a claim, and the run would end cheaper if preferences were ignored. */
export function* preferenceCostOf(
  objects: readonly KubeObject[],
  simulation: Simulation,
): Task<PreferenceCost | undefined> {
  const { cost, nodes } = simulation.outcome;
  const launches = simulation.karpenter?.reports.flatMap((report) => report.launches) ?? [];
  const rule = launches.flatMap(({ claim }) => claim.rules).find(({ preferred }) => preferred);
  if (!rule || !cost) return undefined;
  const karpenter = { ...specOf(objects).karpenter, preferencePolicy: "Ignore" as const };
  const other = (yield* rerun(withSpec(objects, { karpenter }), { seed: simulation.timeline().seed, own: true }))
    ?.outcome;
  if (!other?.cost || other.cost.total >= cost.total) return undefined;
  const text = `Preferences cost ${formatPrice(cost.total - other.cost.total)}. Karpenter buys a node sooner than break one, such as that of ${bareName(rule.pod ?? "")}. If it ignored them, the run would end with ${plural(other.nodes.length, "node")} at ${formatPrice(other.cost.total)}, and not ${nodes.length} at ${formatPrice(cost.total)}.`;
  return { text, field: rule.field };
}
