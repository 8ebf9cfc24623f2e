// The descheduler never asks the scheduler, so the two can undo each other's work for ever.
import { countOf } from "../../model/collections.ts";
import { type DeschedulerPolicy, type DeschedulerStrategy, STRATEGY_POINTS } from "../../model/descheduler.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import type { Explanation } from "../../model/explanation.ts";
import { fieldOf } from "../../model/field.ts";
import { shortName } from "../../model/phrase.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import { Tracer } from "../results/tracer.ts";
import type { ClusterPod, Work } from "../state/pods-and-nodes.ts";
import type { Pass, Pick } from "./pass.ts";

const FURTHER_PASSES = 8;

/** What keeps the replacement from the nodes that the strategy meant it for. */
type Pull = { plugin: string; node: string } & ({ refusal: string } | { label: string; over: string; points: number });

function pullOf({ nodes, node: chosen, plugins }: Explanation, left: string, { wanted }: Pick): Pull | undefined {
  const names = wanted && new Set(wanted.map(({ state }) => state.name));
  const [rival] = nodes
    .filter(({ name }) => name !== chosen && name !== left && (names?.has(name) ?? true))
    .sort((a, b) => (b.total ?? -1) - (a.total ?? -1));
  const winner = nodes.find(({ name }) => name === chosen);
  const [rejection] = rival?.rejections ?? [];
  if (!rival || !winner) return undefined;
  if (rejection) return { plugin: rejection.plugin, node: rival.name, refusal: rejection.reason };
  const [lead] = plugins
    .map(({ name, label }) => ({
      name,
      label,
      points: (winner.scores[name]?.weighted ?? 0) - (rival.scores[name]?.weighted ?? 0),
    }))
    .sort((a, b) => b.points - a.points);
  return lead && lead.points > 0
    ? { plugin: lead.name, label: lead.label, node: winner.name, over: rival.name, points: lead.points }
    : undefined;
}

function pullWords(pull: Pull | undefined): string {
  if (!pull) return "the scheduler, which does not put the replacements where the strategy expects";
  return "refusal" in pull
    ? `the scheduler's ${pull.plugin}, which keeps the replacement off ${pull.node}: ${pull.refusal}`
    : `the scheduler's ${pull.plugin} score, which puts ${pull.node} ${pull.points} points above ${pull.over}`;
}

interface Eviction {
  pod: ClusterPod;
  pick: Pick;
  node: string;
}

function warningOf(plane: ControlPlane, policy: DeschedulerPolicy, { pod, pick, node }: Eviction): FieldDiagnostic {
  const decision = plane.queue.records.findLastIndex((record) => record.pod.owner === pod.owner && record.attempt.node);
  const pull =
    decision < 0
      ? undefined
      : new Tracer(plane).read(decision, (trace) => pullOf(trace.explanation(decision), node, pick));
  const { namespace, name } = pod.owner.record;
  const { strategy, profile } = pick;
  const point = STRATEGY_POINTS[strategy];
  const index = policy.profiles![profile]!.plugins![point]!.enabled!.indexOf(strategy);
  return {
    severity: "warning",
    code: "descheduler-unsettled",
    message: `The passes never settle: ${FURTHER_PASSES} more still evict pods of ${shortName(`${namespace}/${name}`)}. ${strategy} fights ${pullWords(pull)}.`,
    field: fieldOf(policy, "profiles", profile, "plugins", point, "enabled", index),
  };
}

/** The pods that a strategy wants gone, with those that only wait for a later pass. */
function backlogOf({ evicted, spared }: Pass, strategy: DeschedulerStrategy): number {
  const waits = ({ protection }: Pick): boolean =>
    !protection || protection.kind === "limit" || protection.kind === "budget";
  return countOf([...evicted.values(), ...spared.values()], (pick) => pick.strategy === strategy && waits(pick));
}

/** Plays further passes, so it belongs in a branch. A strategy that still evicts, and has no less to do, never settles. */
export function* unsettledWarnings(
  plane: ControlPlane,
  policy: DeschedulerPolicy,
  playPass: (number: number) => Work<{ pass: Pass; evictions: Eviction[] }>,
): Work<FieldDiagnostic[]> {
  const first = yield* playPass(1);
  let last = first;
  for (let number = 2; number <= FURTHER_PASSES && last.evictions.length > 0; number++) last = yield* playPass(number);
  const byStrategy = new Map(last.evictions.map((eviction) => [eviction.pick.strategy, eviction]));
  return [...byStrategy]
    .filter(([strategy]) => backlogOf(last.pass, strategy) >= backlogOf(first.pass, strategy))
    .map(([, eviction]) => warningOf(plane, policy, eviction));
}
