// Follows pkg/scheduler/framework/preemption/preemption.go and plugins/defaultpreemption/default_preemption.go.
import { sumOf } from "../model/collections.ts";
import type { PluginArgs } from "../model/configuration.ts";
import type { PreemptionExplanation, Victim } from "../model/explanation.ts";
import { hashText, mix } from "../model/hash.ts";
import { type NodeStatus, summarize } from "./failure.ts";
import type { Filtering } from "./filtering.ts";
import type { NodeInfo, PodInfo } from "./node.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

export interface DisruptionBudget {
  name: string;
  disruptionsAllowed(): number;
}

export interface PreemptionContext {
  /** The preemptor's. */
  filtering: Filtering;
  snapshot: Snapshot;
  /** Decides what upstream leaves to chance. */
  lot: number;
  budgetsOf(pod: PodInfo): readonly DisruptionBudget[];
}

export interface Preemption {
  node: NodeInfo;
  victims: PodInfo[];
  explanation: PreemptionExplanation;
}

interface Candidate {
  node: NodeInfo;
  /** The most important first. */
  victims: PodInfo[];
  spared: PodInfo[];
  /** The budget that each pod's removal would break. */
  broken: Map<PodInfo, string>;
}

const MOST_ALTERNATIVES = 8;
const NO_VICTIMS = ["No preemption victims found for incoming pod"];
const NOT_HELPFUL = "Preemption is not helpful for scheduling";

function byImportance(a: PodInfo, b: PodInfo): number {
  return b.template.priority - a.template.priority || a.startTime - b.startTime || (a.key < b.key ? -1 : 1);
}

function brokenBudgets(pods: readonly PodInfo[], { budgetsOf }: PreemptionContext): Map<PodInfo, string> {
  const left = new Map<DisruptionBudget, number>();
  const broken = new Map<PodInfo, string>();
  for (const pod of pods)
    for (const budget of budgetsOf(pod)) {
      const allowed = (left.get(budget) ?? budget.disruptionsAllowed()) - 1;
      left.set(budget, allowed);
      if (allowed < 0) broken.set(pod, budget.name);
    }
  return broken;
}

/** Lifts every lower-priority pod off the node, then puts back all that the pod fits beside. Else, why it is no use. */
function selectVictims(
  pod: PodInfo,
  node: NodeInfo,
  context: PreemptionContext,
): Candidate | { reasons: readonly string[] } {
  const { filtering, snapshot } = context;
  const lower = node.pods.filter(({ template }) => template.priority < pod.template.priority).sort(byImportance);
  if (lower.length === 0) return { reasons: NO_VICTIMS };
  const broken = brokenBudgets(lower, context);
  const status = (): NodeStatus | undefined => {
    filtering.begin();
    return filtering.filterStatusOf(node.slot);
  };

  for (const other of lower) snapshot.unbind(other);
  const hopeless = status();
  if (!hopeless)
    for (const other of [...broken.keys(), ...lower.filter((other) => !broken.has(other))]) {
      snapshot.bind(other, node);
      if (status()) snapshot.unbind(other);
    }
  const [victims, spared] = [lower.filter((other) => !other.node), lower.filter((other) => other.node)];
  for (const victim of victims) snapshot.bind(victim, node);
  return hopeless ?? { node, victims, spared, broken };
}

function violations({ victims, broken }: Candidate): number {
  return victims.filter((victim) => broken.has(victim)).length;
}

/** Tried in turn, the lowest cost winning, until one node is left. */
const CRITERIA: readonly { reason: string; cost(candidate: Candidate, lot: number): number }[] = [
  { reason: "its victims break the fewest disruption budgets", cost: violations },
  {
    reason: "its most important victim has the lowest priority",
    cost: ({ victims }) => victims[0]?.template.priority ?? 0,
  },
  {
    reason: "it needs the fewest victims, or the least priority in all",
    cost: ({ victims }) => sumOf(victims, ({ template }) => template.priority + 2 ** 31),
  },
  { reason: "it needs the fewest victims", cost: ({ victims }) => victims.length },
  { reason: "its victims started most recently", cost: ({ victims }) => -(victims[0]?.startTime ?? 0) },
  {
    reason: "it tied with others on every count, and won the draw",
    cost: ({ node }, lot) => mix(lot, hashText(node.state.name)),
  },
];

function pickNode(candidates: Candidate[], lot: number): { chosen: Candidate; reason: string } {
  let left = candidates;
  let reason = "it is the only node where removing lower-priority pods makes room";
  for (const criterion of CRITERIA) {
    if (left.length === 1) break;
    const costs = left.map((candidate) => criterion.cost(candidate, lot));
    const lowest = Math.min(...costs);
    left = left.filter((_, i) => costs[i] === lowest);
    reason = criterion.reason;
  }
  return { chosen: left[0]!, reason };
}

function describeVictims({ victims, broken }: Candidate): Victim[] {
  return victims.map((victim) => ({ pod: victim.key, priority: victim.template.priority, budget: broken.get(victim) }));
}

function choose(pod: PodInfo, candidates: Candidate[], lot: number): Preemption {
  const { chosen, reason } = pickNode(candidates, lot);
  const explanation: PreemptionExplanation = {
    node: chosen.node.state.name,
    priority: pod.template.priority,
    victims: describeVictims(chosen),
    spared: chosen.spared.map(({ key }) => key),
    reason,
    alternatives: candidates
      .filter((candidate) => candidate !== chosen)
      .slice(0, MOST_ALTERNATIVES)
      .map((candidate) => ({ node: candidate.node.state.name, victims: describeVictims(candidate) })),
  };
  return { node: chosen.node, victims: chosen.victims, explanation };
}

/** The victims to remove, or the words on why there are none. */
export function preempt(
  pod: PodInfo,
  worthTrying: readonly NodeInfo[],
  args: PluginArgs,
  context: PreemptionContext,
): Preemption | string {
  if (pod.template.spec.preemptionPolicy === "Never") return "not eligible due to preemptionPolicy=Never.";
  const { snapshot, lot } = context;
  const { minCandidateNodesPercentage = 10, minCandidateNodesAbsolute = 100 } = args;
  const enough = Math.max(
    minCandidateNodesAbsolute,
    Math.trunc((worthTrying.length * minCandidateNodesPercentage) / 100),
  );
  const anyLower = snapshot.hasPodBelow(pod.template.priority);

  const reasonsByNode: (readonly string[])[] = [];
  const candidates: Candidate[] = [];
  let anyHarmless = false;
  for (let i = 0; i < worthTrying.length && !(anyHarmless && candidates.length >= enough); i++) {
    const node = worthTrying[((lot >>> 0) + i) % worthTrying.length]!;
    const result = anyLower ? selectVictims(pod, node, context) : { reasons: NO_VICTIMS };
    if ("reasons" in result) reasonsByNode.push(result.reasons);
    else {
      candidates.push(result);
      anyHarmless ||= violations(result) === 0;
    }
  }
  if (candidates.length > 0) return choose(pod, candidates, lot);
  return summarize(reasonsByNode, { reason: NOT_HELPFUL, count: snapshot.nodeCount() - worthTrying.length });
}
