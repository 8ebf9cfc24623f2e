// Rules are judged only when a pod is placed. These are the running pods that would not be placed so now.
import type { ClusterState, PodSelectingRule, PodState, TemplateState } from "../../cluster/results/cluster-state.ts";
import { ensure, groupBy } from "../../model/collections.ts";
import { type FieldRef, within } from "../../model/field.ts";
import type { TopologySpreadConstraint } from "../../model/pod.ts";
import { labelOf, matches } from "../../model/selector.ts";
import { repellingTaint } from "../../model/taint.ts";
import type { NodeState } from "../../model/timeline.ts";
import { REQUIRED } from "../../model/well-known.ts";
import { matchesNodeRules } from "../../scheduler/plugins/node-affinity.ts";
import { keyOfSelector } from "../../scheduler/query.ts";
import { type Population, populationOf } from "../rules/population.ts";

export interface DriftFacts {
  node: Record<never, never>;
  affinity: { topologyKey: string };
  "anti-affinity": { topologyKey: string };
  /** `counts` is by domain, the fullest first. */
  spread: { topologyKey: string; maxSkew: number; counts: [string, number][] };
}

export type Drift<Kind extends keyof DriftFacts = keyof DriftFacts> = {
  [Each in Kind]: DriftFacts[Each] & {
    kind: Each;
    /** By index into the timeline's workloads. */
    workload: number;
    field: FieldRef;
    /** False for a `ScheduleAnyway` constraint. */
    required: boolean;
    /** The fewest that must move for the rule to hold. */
    pods: PodState[];
  };
}[Kind];

interface Context {
  nodes: ReadonlyMap<string | null, NodeState>;
  population: Population;
  /** The pods that are already to move. Workloads that share a rule then share the blame only once. */
  moving: Set<PodState>;
}

/** Pods of one workload that have the same rule. */
interface Holders {
  rule: PodSelectingRule;
  template: TemplateState;
  pods: PodState[];
}

function isRunning({ node, terminating }: PodState): boolean {
  return node !== null && !terminating;
}

function selectedBy(
  rule: PodSelectingRule,
  { population, nodes, moving }: Context,
): Map<string | undefined, PodState[]> {
  const pods = population.selected(rule).flatMap((replicas) => replicas.pods);
  const staying = pods.filter((pod) => isRunning(pod) && !moving.has(pod));
  return groupBy(staying, ({ node }) => labelOf(nodes.get(node)!.labels, rule.topologyKey));
}

function domainOf({ node }: PodState, { topologyKey }: PodSelectingRule, { nodes }: Context): string | undefined {
  return labelOf(nodes.get(node)!.labels, topologyKey);
}

/** Of a clashing group, the last may stay. */
function clashing({ rule, pods }: Holders, context: Context): PodState[] {
  const selected = selectedBy(rule, context);
  const leaving = new Set<PodState>();
  for (const pod of pods.toReversed()) {
    const domain = domainOf(pod, rule, context);
    if (domain !== undefined && selected.get(domain)?.some((other) => other !== pod && !leaving.has(other)))
      leaving.add(pod);
  }
  return [...leaving];
}

function alone({ rule, pods }: Holders, context: Context): PodState[] {
  const selected = selectedBy(rule, context);
  return pods.filter((pod) => {
    const domain = domainOf(pod, rule, context);
    return domain === undefined || !selected.has(domain);
  });
}

function skewed(
  { rule, template: { spec }, pods }: Holders,
  { maxSkew, nodeAffinityPolicy, nodeTaintsPolicy }: TopologySpreadConstraint,
  context: Context,
): { counts: [string, number][]; pods: PodState[] } {
  const counted = (node: NodeState): boolean =>
    (nodeAffinityPolicy === "Ignore" || matchesNodeRules(spec, node)) &&
    (nodeTaintsPolicy !== "Honor" || !repellingTaint(node.taints, spec.tolerations ?? []));
  const selected = selectedBy(rule, context);
  if ([...selected.values()].every(({ length }) => length <= maxSkew)) return { counts: [], pods: [] };
  const eligible = new Set([...context.nodes.values()].filter(counted));
  const domains = new Set([...eligible].flatMap(({ labels }) => labelOf(labels, rule.topologyKey) ?? []));
  const counts = [...domains]
    .map((domain): [string, number] => [
      domain,
      selected.get(domain)?.filter(({ node }) => eligible.has(context.nodes.get(node)!)).length ?? 0,
    ])
    .sort(([, a], [, b]) => b - a);
  const own = groupBy(pods, (pod) => domainOf(pod, rule, context));
  const evened = counts.map(([domain, count]) => ({ domain, count }));
  const leaving: PodState[] = [];
  while (evened.length > 1 && evened[0]!.count - evened.at(-1)!.count > maxSkew) {
    const pod = own.get(evened[0]!.domain)?.pop();
    if (!pod) break;
    leaving.push(pod);
    evened[0]!.count--;
    evened.at(-1)!.count++;
    evened.sort((a, b) => b.count - a.count);
  }
  return { counts, pods: leaving };
}

function driftOfRule(holders: Holders, context: Context): Drift | undefined {
  const { rule, template, pods } = holders;
  const { path, topologyKey, selector } = rule;
  const about = { workload: pods[0]!.workload, field: within(pods[0]!.source, ...path), topologyKey, required: true };
  if (path[0] === "topologySpreadConstraints") {
    const constraint = template.spec.topologySpreadConstraints![Number(path[1])]!;
    const required = constraint.whenUnsatisfiable === "DoNotSchedule";
    if (!selector?.length) return undefined;
    return { kind: "spread", ...about, required, maxSkew: constraint.maxSkew, ...skewed(holders, constraint, context) };
  }
  if (path[2] !== REQUIRED) return undefined;
  if (path[1] === "podAntiAffinity") return { kind: "anti-affinity", ...about, pods: clashing(holders, context) };
  // The first pod of a group that seeks its own kind may go anywhere.
  const seeksItself = rule.covers(template.namespace) && matches(selector, template.labels);
  return seeksItself ? undefined : { kind: "affinity", ...about, pods: alone(holders, context) };
}

function driftOfWorkload(pods: readonly PodState[], context: Context): Drift[] {
  const strays = pods.filter(({ template, node }) => !matchesNodeRules(template.spec, context.nodes.get(node)!));
  const { workload, source, template } = strays[0] ?? pods[0]!;
  const field = within(
    source,
    ...(template.spec.affinity?.nodeAffinity ? ["affinity", "nodeAffinity"] : ["nodeSelector"]),
  );
  const found: Drift[] = [{ kind: "node", workload, field, required: true, pods: strays }];

  const byRule = new Map<string, Holders>();
  for (const [template, replicas] of groupBy(pods, (pod) => pod.template))
    for (const rule of template.rules) {
      const holders = ensure(byRule, `${rule.path} ${rule.topologyKey} ${keyOfSelector(rule.selector)}`, () => ({
        rule,
        template,
        pods: [],
      }));
      holders.pods = holders.pods.concat(replicas);
    }
  for (const holders of byRule.values()) {
    const drift = driftOfRule(holders, context);
    if (!drift) continue;
    found.push(drift);
    if (drift.kind === "anti-affinity") for (const pod of drift.pods) context.moving.add(pod);
  }
  return found.filter((drift) => drift.pods.length > 0);
}

/** Required rules first. */
export function driftOf(clusterState: ClusterState): Drift[] {
  const context: Context = {
    nodes: new Map(clusterState.nodes.map((node) => [node.name, node])),
    population: populationOf(clusterState),
    moving: new Set(),
  };
  return [...groupBy(clusterState.pods.filter(isRunning), ({ workload }) => workload).values()]
    .flatMap((pods) => driftOfWorkload(pods, context))
    .sort((a, b) => Number(b.required) - Number(a.required));
}
