// Mistakes in the rules that select other pods.
import type { PodSelectingRule } from "../../cluster/results/cluster-state.ts";
import { type FieldRef, within } from "../../model/field.ts";
import { listOf } from "../../model/phrase.ts";
import { formatSelector, labelOf, matches, selectorOf } from "../../model/selector.ts";
import { nearestKey, nearestLabel, writtenRequirements } from "./nearest.ts";
import type { WrittenTemplate } from "./templates.ts";
import type { PodTerm, SpreadTerm, Term } from "./terms.ts";
import { type RuleCheck, type RuleContext, type RuleWarning, warning } from "./warning.ts";

/** How many kinds of pod are searched for a near miss. */
const MOST_CANDIDATES = 2_000;

function selectsPods(term: Term): term is PodTerm | SpreadTerm {
  return term.kind === "podAffinity" || term.kind === "podAntiAffinity" || term.kind === "spread";
}

function termFieldOf(term: PodTerm | SpreadTerm, key: string): FieldRef {
  return within(term.kind === "spread" ? term.field : term.termField, key);
}

function elsewhere(term: PodTerm | SpreadTerm, template: WrittenTemplate, namespace: string): RuleWarning {
  const found = `Pods with ${formatSelector(selectorOf(term.term.labelSelector))} are in namespace ${namespace}`;
  const field = termFieldOf(term, "labelSelector");
  if (term.kind === "spread") {
    return warning(
      "selector-matches-nothing",
      field,
      `${found}, but a spread counts only its own, ${template.namespace}.`,
    );
  }
  const isOwnOnly = !term.term.namespaces?.length && !term.term.namespaceSelector;
  const reason = isOwnOnly
    ? `a term sees only its own, ${template.namespace}, unless it names others`
    : "this term does not look there";
  return warning("selector-matches-nothing", field, `${found}, but ${reason}.`, {
    title: `Look in namespace ${namespace}`,
    changes: [{ op: "append", field: termFieldOf(term, "namespaces"), value: namespace }],
  });
}

function unmatched(
  term: PodTerm | SpreadTerm,
  rule: PodSelectingRule,
  template: WrittenTemplate,
  { population }: RuleContext,
): RuleWarning {
  const abroad = population.find({ selector: rule.selector, covers: () => true });
  if (abroad) return elsewhere(term, template, abroad.template.namespace);
  const field = termFieldOf(term, "labelSelector");
  const candidates = population.all.filter(({ template }) => rule.covers(template.namespace)).slice(0, MOST_CANDIDATES);
  const requirements = writtenRequirements(term.term.labelSelector ?? {}, field);
  const near = nearestLabel(
    requirements,
    candidates.map(({ template }) => template.labels),
  );
  const isBlocking = term.kind === "podAffinity" && term.weight === undefined;
  const effect = isBlocking ? "no node can meet this term" : "this rule has no effect";
  const message = `No pod has ${formatSelector(rule.selector)}, so ${effect}.${near ? ` Did you mean ${near.label}?` : ""}`;
  return warning("selector-matches-nothing", field, message, near?.mend);
}

function checkSelector(term: PodTerm | SpreadTerm, template: WrittenTemplate, survey: RuleContext): RuleWarning[] {
  const rule = survey.population.ruleOf(template, term);
  const field = termFieldOf(term, "labelSelector");
  if (!rule || (term.kind === "spread" && !rule.selector?.length)) return [];
  if (!rule.selector) {
    return [
      warning(
        "selector-matches-nothing",
        field,
        "A term without a labelSelector selects no pod; {} selects every pod.",
      ),
    ];
  }
  const isMatched = (selector: PodSelectingRule["selector"]): boolean =>
    survey.population.find({ selector, covers: (namespace) => rule.covers(namespace) }) !== undefined ||
    survey.declared.some(({ namespace, labels }) => rule.covers(namespace) && matches(selector, labels));
  const asksForAbsence = rule.selector.length > 0 && rule.selector.every(({ operator }) => operator === "DoesNotExist");
  if (asksForAbsence && term.kind !== "spread" && (term.kind === "podAffinity" || !isMatched(rule.selector))) {
    const keys = listOf(rule.selector.map(({ key }) => key));
    const message = `DoesNotExist selects pods that have no ${keys} label, not nodes that have no such pod. An empty node holds no pod to match.`;
    return [warning("does-not-exist-selects-pods", field, message)];
  }
  // "Keep away from everyone else" is sound even while there is no one else.
  const needed =
    term.kind === "podAntiAffinity" ? rule.selector.filter(({ operator }) => operator !== "NotIn") : rule.selector;
  return isMatched(needed) ? [] : [unmatched(term, rule, template, survey)];
}

export const checkPodSelectors: RuleCheck = (template, terms, survey) =>
  terms.filter(selectsPods).flatMap((term) => checkSelector(term, template, survey));

export const checkTopologyKeys: RuleCheck = (_template, terms, { possibleNodes, remember }) =>
  terms.filter(selectsPods).flatMap((term) => {
    const key = term.term.topologyKey;
    const isKnown = remember(key, () => possibleNodes.some(({ labels }) => labelOf(labels, key) !== undefined));
    if (isKnown || key === "" || possibleNodes.length === 0) return [];
    const near = remember(["nearest", key], () =>
      nearestKey(key, new Set(possibleNodes.flatMap(({ labels }) => Object.keys(labels)))),
    );
    const isBlocking =
      term.kind === "spread"
        ? term.term.whenUnsatisfiable === "DoNotSchedule"
        : term.kind === "podAffinity" && term.weight === undefined;
    const field = termFieldOf(term, "topologyKey");
    const message = `No node has the label ${key}, so ${isBlocking ? "no node can meet this rule" : "this rule has no effect"}.`;
    if (!near) return [warning("unknown-topology-key", field, message)];
    const mend = { title: `Use ${near}`, changes: [{ op: "set" as const, field, value: near }] };
    return [warning("unknown-topology-key", field, `${message} Did you mean ${near}?`, mend)];
  });

export const checkRequiredAffinities: RuleCheck = (template, terms, { population }) => {
  const required = terms.filter(selectsPods).filter((term) => term.kind === "podAffinity" && term.weight === undefined);
  const [first, ...rest] = required.flatMap((term) => population.ruleOf(template, term) ?? []);
  if (!first || rest.length === 0 || population.find(first, ...rest)) return [];
  // A term that matches nothing has a warning of its own.
  if ([first, ...rest].some((rule) => !population.find(rule))) return [];
  const wanted = listOf([first, ...rest].map(({ selector }) => `(${formatSelector(selector)})`));
  const message = `One pod must match all required affinity terms at once, and none has ${wanted}. To sit near several pods, make all terms but one preferred.`;
  return [warning("terms-need-one-pod", termFieldOf(required[1]!, "labelSelector"), message)];
};
