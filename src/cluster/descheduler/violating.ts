// The strategies that judge one pod at a time (pkg/framework/plugins/removepodsviolating*).
import { ensure, groupBy, sumOf } from "../../model/collections.ts";
import type { Violation } from "../../model/descheduler.ts";
import type { Taint } from "../../model/pod.ts";
import { labelOf, matchesNodeTerm } from "../../model/selector.ts";
import { isTolerated } from "../../model/taint.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import { matchesNodeRules } from "../../scheduler/plugins/node-affinity.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";
import { inEvictionOrder } from "./evictor.ts";
import { repelledBy, requiredAntiAffinity } from "./fits.ts";
import { podsInScope, type StrategyContext } from "./strategy.ts";

export function removeViolatingTaints(context: StrategyContext): void {
  const { includePreferNoSchedule, excludedTaints = [], includedTaints = [] } = context.args;
  const isIn = (entries: readonly string[], { key, value }: Taint): boolean =>
    entries.includes(key) || (Boolean(value) && entries.includes(`${key}=${value}`));
  const counts = (taint: Taint): boolean =>
    (taint.effect === "NoSchedule" || (includePreferNoSchedule === true && taint.effect === "PreferNoSchedule")) &&
    !isIn(excludedTaints, taint) &&
    (includedTaints.length === 0 || isIn(includedTaints, taint));
  for (const pod of podsInScope(context)) {
    const { tolerations = [] } = pod.template.spec;
    const taint = pod.node!.state.taints.find((each) => counts(each) && !isTolerated(each, tolerations));
    if (taint) context.evict(pod, { kind: "taint", taint });
  }
}

function preferenceFor({ template: { spec } }: ClusterPod, { state }: ClusterNode): number {
  const terms = spec.affinity?.nodeAffinity?.[PREFERRED] ?? [];
  return sumOf(terms, ({ weight, preference }) => (matchesNodeTerm(preference, state) ? weight : 0));
}

export function removeViolatingNodeAffinity(context: StrategyContext): void {
  const { pass, args } = context;
  const favorites = new Map<ClusterPod["template"], ClusterNode>();

  function violationOf(pod: ClusterPod, type: string): [Violation, ClusterNode[]?] | undefined {
    const { spec } = pod.template;
    const affinity = spec.affinity?.nodeAffinity;
    if (type === REQUIRED)
      return affinity?.[REQUIRED] && !matchesNodeRules(spec, pod.node!.state) ? [{ kind: "node-affinity" }] : undefined;
    if (!affinity?.[PREFERRED]?.length) return undefined;
    // Whether the better node could take the pod is never asked.
    const best = ensure(favorites, pod.template, () =>
      pass.nodes.reduce((a, b) => (preferenceFor(pod, b) > preferenceFor(pod, a) ? b : a)),
    );
    const [here, there] = [preferenceFor(pod, pod.node!), preferenceFor(pod, best)];
    return there > here ? [{ kind: "preference", better: best.state.name, here, there }, [best]] : undefined;
  }

  for (const type of args.nodeAffinityType ?? [])
    for (const pod of podsInScope(context)) {
      const [violation, wanted] = violationOf(pod, type) ?? [];
      if (!violation) continue;
      if (pass.nodes.some((node) => pass.fit.fits(pod, node))) context.evict(pod, violation, wanted);
      else context.spare(pod, violation, { kind: "no-fit" });
    }
}

export function removeViolatingAntiAffinity(context: StrategyContext): void {
  const pods = podsInScope(context);
  const gone = new Set<ClusterPod>();
  // A node is one domain even without the label.
  const domainOf = ({ node }: ClusterPod, key: string): unknown => labelOf(node!.state.labels, key) ?? node;
  const byKey = new Map<string, Map<unknown, ClusterPod[]>>();
  const withRules = pods.filter((pod) => requiredAntiAffinity(pod).length > 0);

  for (const pod of [...groupBy(withRules, ({ node }) => node).values()].flatMap(inEvictionOrder))
    for (const term of requiredAntiAffinity(pod)) {
      const { topologyKey } = term;
      const domains = ensure(byKey, topologyKey, () => groupBy(pods, (each) => domainOf(each, topologyKey)));
      const repels = repelledBy(pod, term);
      const other = domains.get(domainOf(pod, topologyKey))?.find((each) => repels(each) && !gone.has(each));
      if (!other) continue;
      if (context.evict(pod, { kind: "anti-affinity", other: other.key, topologyKey })) gone.add(pod);
      break;
    }
}
