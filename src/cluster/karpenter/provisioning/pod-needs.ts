// How Karpenter reads a pod, and what it gives up when nothing fits. Follows scheduling/preferences.go.
import { ensure } from "../../../model/collections.ts";
import type { Path } from "../../../model/field.ts";
import type { NodeSelectorTerm, Toleration } from "../../../model/pod.ts";
import type { Amounts } from "../../../model/quantity.ts";
import { PREFERRED, REQUIRED } from "../../../model/well-known.ts";
import type { AffinityTerm, HostPort, PodTemplate, SpreadConstraint } from "../../../scheduler/pod.ts";
import { keyOfSelector } from "../../../scheduler/query.ts";
import { NO_REQUIREMENTS, narrowed, oneOf, type Requirements, type ValueSet, valueSetOf } from "../requirements.ts";

export const ANY_PREFER_NO_SCHEDULE: Toleration = { operator: "Exists", effect: "PreferNoSchedule" };

/** One test of a node's label, with its path from the pod spec. */
export interface RequirementClause {
  set: ValueSet;
  path: Path;
  preferred?: boolean;
}

/** The rules that can be given up, one at a time. */
interface Relaxable {
  /** Alternatives, of which only the first is tried. */
  requiredNodes: readonly RequirementClause[][];
  /** Heaviest first. Only the first is tried, as if it were required. */
  preferredNodes: readonly RequirementClause[][];
  /** Heaviest first. Preferred ones bind as hard as required ones. */
  terms: readonly AffinityTerm[];
  spreads: readonly SpreadConstraint[];
  tolerations: readonly Toleration[];
}

/** What a pod asks for at one stage of relaxing. Pods with the same rules share it. */
export interface PodNeeds extends Relaxable {
  /** With one of `pods`. */
  requests: Amounts;
  hostPorts: readonly HostPort[];
  clauses: readonly RequirementClause[];
  requirements: Requirements;
  /** The same without the preferred term. */
  strict: Requirements;
  /** The node selector with each required term. */
  alternatives: readonly Requirements[];
  /** With one more thing given up; undefined when nothing is left. */
  relaxed(): PodNeeds | undefined;
}

export interface PreferenceSettings {
  ignoresPreferences: boolean;
  /** Some pool has a PreferNoSchedule taint. */
  relaxesTaints: boolean;
}

export function requirementsOfClauses(clauses: readonly { set: ValueSet }[]): Requirements {
  return narrowed(
    NO_REQUIREMENTS,
    clauses.map(({ set }) => set),
  );
}

function clausesOf({ matchExpressions = [] }: NodeSelectorTerm, path: Path, preferred = false): RequirementClause[] {
  return matchExpressions.map((each, i) => ({
    set: valueSetOf(each),
    path: [...path, "matchExpressions", i],
    preferred,
  }));
}

function relax(rules: Relaxable, { relaxesTaints }: PreferenceSettings): Partial<Relaxable> | undefined {
  const { requiredNodes, preferredNodes, terms, spreads, tolerations } = rules;
  if (requiredNodes.length > 1) return { requiredNodes: requiredNodes.slice(1) };
  const term = terms.find(({ required, anti }) => !required && !anti) ?? terms.find(({ required }) => !required);
  if (term) return { terms: terms.filter((other) => other !== term) };
  if (preferredNodes.length > 0) return { preferredNodes: preferredNodes.slice(1) };
  const soft = spreads.findIndex(({ whenUnsatisfiable }) => whenUnsatisfiable === "ScheduleAnyway");
  if (soft >= 0) return { spreads: spreads.map((each, i) => (i === soft ? spreads.at(-1)! : each)).slice(0, -1) };
  const tolerant = tolerations.some(
    ({ key, operator, effect }) => !key && operator === "Exists" && effect === "PreferNoSchedule",
  );
  return relaxesTaints && !tolerant ? { tolerations: [...tolerations, ANY_PREFER_NO_SCHEDULE] } : undefined;
}

function compile(template: PodTemplate, settings: PreferenceSettings): PodNeeds {
  const { spec, hostPorts, affinityTerms, spreadConstraints } = template;
  const respects = !settings.ignoresPreferences;
  const requests = new Map([...template.requests, ["pods", 1]]);
  const selector = Object.entries(spec.nodeSelector ?? {}).map(
    ([key, value]): RequirementClause => ({ set: oneOf(key, [value]), path: ["nodeSelector", key] }),
  );

  function needsOf(rules: Relaxable): PodNeeds {
    const [required = [], ...later] = rules.requiredNodes;
    const strict = requirementsOfClauses([...selector, ...required]);
    const clauses = [...selector, ...required, ...(rules.preferredNodes[0] ?? [])];
    let next: PodNeeds | undefined;
    return {
      ...rules,
      requests,
      hostPorts,
      clauses,
      strict,
      requirements: requirementsOfClauses(clauses),
      alternatives: [strict, ...later.map((term) => requirementsOfClauses([...selector, ...term]))],
      relaxed() {
        const change = next ? undefined : relax(rules, settings);
        next ??= change && needsOf({ ...rules, ...change });
        return next;
      },
    };
  }

  const { [REQUIRED]: required, [PREFERRED]: preferred = [] } = spec.affinity?.nodeAffinity ?? {};
  const at = (...path: Path): Path => ["affinity", "nodeAffinity", ...path];
  return needsOf({
    requiredNodes:
      required?.nodeSelectorTerms.map((term, i) => clausesOf(term, at(REQUIRED, "nodeSelectorTerms", i))) ?? [],
    preferredNodes: (respects ? [...preferred.entries()] : [])
      .sort(([, a], [, b]) => b.weight - a.weight)
      .map(([i, { preference }]) => clausesOf(preference, at(PREFERRED, i, "preference"), true)),
    terms: affinityTerms.filter((term) => respects || term.required).sort((a, b) => b.weight - a.weight),
    spreads: spreadConstraints.filter(({ whenUnsatisfiable }) => respects || whenUnsatisfiable === "DoNotSchedule"),
    tolerations: spec.tolerations ?? [],
  });
}

function identityOfRules(template: PodTemplate): string {
  const { namespace, nodeRulesKey, tolerationsKey, requests, hostPorts, affinityTerms, spreadConstraints } = template;
  const spreads = spreadConstraints.map((spread) => ({
    ...spread,
    query: "",
    selector: keyOfSelector(spread.selector),
  }));
  const terms = affinityTerms.map(({ key }) => key);
  return JSON.stringify([namespace, nodeRulesKey, tolerationsKey, [...requests], hostPorts, terms, spreads]);
}

export function needsReader(settings: PreferenceSettings): (template: PodTemplate) => PodNeeds {
  const byTemplate = new WeakMap<PodTemplate, PodNeeds>();
  const byRules = new Map<string, PodNeeds>();
  return (template) =>
    ensure(byTemplate, template, () => ensure(byRules, identityOfRules(template), () => compile(template, settings)));
}
