// RemovePodsViolatingTopologySpreadConstraint (pkg/framework/plugins/removepodsviolatingtopologyspreadconstraint).
import { ensure, groupBy, sumOf } from "../../model/collections.ts";
import type { Violation } from "../../model/descheduler.ts";
import { labelOf, matches } from "../../model/selector.ts";
import { repellingTaint } from "../../model/taint.ts";
import { matchesNodeRules } from "../../scheduler/plugins/node-affinity.ts";
import type { PodTemplate, SpreadConstraint } from "../../scheduler/pod.ts";
import { keyOfSelector } from "../../scheduler/query.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";
import { podsInScope, type StrategyContext } from "./strategy.ts";

interface Rule {
  constraint: SpreadConstraint;
  template: PodTemplate;
}

interface Move {
  pod: ClusterPod;
  violation: Violation;
  targets: ClusterNode[];
  fits: boolean;
}

function keyOfRule({ constraint, template }: Rule): string {
  const { maxSkew, topologyKey, selector, nodeAffinityPolicy, nodeTaintsPolicy } = constraint;
  const nodeRules = nodeAffinityPolicy === "Honor" && template.nodeRulesKey;
  const tolerations = nodeTaintsPolicy === "Honor" && template.tolerationsKey;
  return JSON.stringify([maxSkew, topologyKey, keyOfSelector(selector), nodeRules, tolerations]);
}

function isEligible({ constraint, template: { spec } }: Rule, { state }: ClusterNode): boolean {
  return (
    labelOf(state.labels, constraint.topologyKey) !== undefined &&
    (constraint.nodeAffinityPolicy !== "Honor" || matchesNodeRules(spec, state)) &&
    (constraint.nodeTaintsPolicy !== "Honor" || !repellingTaint(state.taints, spec.tolerations ?? []))
  );
}

/** Victims come off the end, so the highest priority goes first. Upstream's comments promise the opposite. */
function byReluctance(a: ClusterPod, b: ClusterPod): number {
  const isPicky = ({ template: { spec } }: ClusterPod): number =>
    Number(Boolean(spec.nodeSelector ?? spec.affinity?.nodeAffinity));
  return isPicky(b) - isPicky(a) || a.template.priority - b.template.priority;
}

/** Pairs the fullest domains with the emptiest, and names the pods that would have to move. */
function movesFor(rule: Rule, pods: readonly ClusterPod[], { pass, args }: StrategyContext): Move[] {
  const { topologyKey, maxSkew, selector } = rule.constraint;
  const domainOf = ({ state }: ClusterNode): string | undefined => labelOf(state.labels, topologyKey);
  const eligible = pass.nodes.filter((node) => isEligible(rule, node));
  const counted = pods.filter(
    ({ template, node }) => matches(selector, template.labels) && domainOf(node!) !== undefined,
  );
  const members = groupBy(counted, ({ node }) => domainOf(node!)!);
  for (const node of eligible) ensure(members, domainOf(node)!, () => []);
  const sizes = new Map([...members].map(([domain, held]) => [domain, held.length]));
  const domains = pass
    .shuffled(members, ([domain]) => domain)
    .map(([, held]) => held.sort(byReluctance))
    .sort((a, b) => a.length - b.length);
  const fewest = domains[0]?.length ?? 0;
  const average = sumOf(domains, ({ length }) => length) / domains.length;
  const targets = eligible.filter((node) => sizes.get(domainOf(node)!)! < average);
  const moves: Move[] = [];

  for (let [i, j] = [0, domains.length - 1]; i < j; ) {
    if (domains[j]!.length <= average) j--;
    const [emptier, fuller] = [domains[i]!, domains[j]!];
    const excess = fuller.length - emptier.length - maxSkew;
    const count = Math.min(...[fuller.length - average, average - emptier.length, excess / 2].map(Math.ceil));
    if (count <= 0) {
      i++;
      continue;
    }
    const fitting = new Set(fuller.filter((pod) => pass.fit.fitsOther(pod, targets)));
    fuller.sort((a, b) => Number(fitting.has(a)) - Number(fitting.has(b)));
    for (const pod of fuller.splice(-count)) {
      const domain = domainOf(pod.node!)!;
      const violation: Violation = { kind: "skew", topologyKey, domain, count: sizes.get(domain)!, fewest, maxSkew };
      moves.push({ pod, violation, targets, fits: fitting.has(pod) || args.topologyBalanceNodeFit === false });
      emptier.push(pod);
    }
  }
  return moves;
}

function movesAmong(pods: readonly ClusterPod[], context: StrategyContext): Move[] {
  const { constraints = ["DoNotSchedule"] } = context.args;
  return [...groupBy(pods, ({ template }) => template.namespace).values()].flatMap((neighbours) => {
    const rules = [...new Set(neighbours.map(({ template }) => template))].flatMap((template) =>
      template.spreadConstraints
        .filter(({ whenUnsatisfiable }) => constraints.includes(whenUnsatisfiable))
        .map((constraint): Rule => ({ constraint, template })),
    );
    return [...groupBy(rules, keyOfRule).values()].flatMap(([rule]) => movesFor(rule!, neighbours, context));
  });
}

export function removeViolatingSpread(context: StrategyContext): void {
  const { pass, evictor } = context;
  const running = podsInScope(context).filter((pod) => !pod.terminating && !pass.evicted.has(pod));
  // Protected pods are not even counted, so they can hide a skew or feign one.
  const evictable = running.filter((pod) => !evictor.protectionOf(pod));
  for (const { pod, violation, targets, fits } of pass.shuffled(movesAmong(evictable, context), ({ pod }) => pod.key))
    if (fits) context.evict(pod, violation, targets);
    else context.spare(pod, violation, { kind: "no-fit" });

  if (evictable.length === running.length) return;
  for (const { pod, violation } of movesAmong(running, context)) {
    const protection = evictor.protectionOf(pod);
    if (protection) context.spare(pod, violation, protection);
  }
}
