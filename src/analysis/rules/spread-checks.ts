// Spread constraints that count other things than their author thinks.
import { within } from "../../model/field.ts";
import { listOf } from "../../model/phrase.ts";
import type { Labels, PodSpec, Taint, TopologySpreadConstraint } from "../../model/pod.ts";
import { equalTo, formatSelector, labelOf, matches, matchesNodeSelector, selectorOf } from "../../model/selector.ts";
import { repellingTaint } from "../../model/taint.ts";
import type { NodeState } from "../../model/timeline.ts";
import { CONTROLLER_REVISION_HASH, POD_TEMPLATE_HASH, REQUIRED } from "../../model/well-known.ts";
import { domainNoun } from "./sentence.ts";
import type { WrittenTemplate } from "./templates.ts";
import type { SpreadTerm } from "./terms.ts";
import { type RuleCheck, type RuleContext, type RuleWarning, warning } from "./warning.ts";

function ownLabels({ owner, labels }: WrittenTemplate): Labels {
  const isSelecting = owner.kind !== "Pod" && owner.kind !== "Job" && owner.kind !== "ReplicationController";
  return (isSelecting && owner.spec.selector.matchLabels) || labels;
}

function withoutSelector({ field }: SpreadTerm, template: WrittenTemplate): RuleWarning {
  const matchLabels = ownLabels(template);
  const message = "Without labels in its labelSelector this constraint counts no pod, so it spreads nothing.";
  const changes = [{ op: "set" as const, field: within(field, "labelSelector"), value: { matchLabels } }];
  const mend =
    Object.keys(matchLabels).length > 0
      ? { title: `Select ${formatSelector(equalTo(matchLabels))}`, changes }
      : undefined;
  return warning("spread-without-selector", within(field, "topologyKey"), message, mend);
}

/** The domains that the constraint counts though the pod may use none of their nodes, while it may use others. */
function closedDomains(
  { topologyKey, nodeAffinityPolicy }: TopologySpreadConstraint,
  spec: PodSpec,
  nodes: readonly NodeState[],
): Map<string, Taint> {
  const selector = equalTo(spec.nodeSelector);
  const affinity = spec.affinity?.nodeAffinity?.[REQUIRED];
  const closed = new Map<string, Taint>();
  const open = new Set<string>();
  for (const node of nodes) {
    const domain = labelOf(node.labels, topologyKey);
    const isWanted = matches(selector, node.labels) && (!affinity || matchesNodeSelector(affinity, node));
    if (domain === undefined || !(isWanted || nodeAffinityPolicy === "Ignore")) continue;
    const taint = repellingTaint(node.taints, spec.tolerations ?? []);
    if (taint) closed.set(domain, taint);
    else open.add(domain);
  }
  return new Map(open.size > 0 ? [...closed].filter(([domain]) => !open.has(domain)) : []);
}

function countingTainted(
  { term, field }: SpreadTerm,
  { spec }: WrittenTemplate,
  { nodes, remember }: RuleContext,
): RuleWarning[] {
  if (term.whenUnsatisfiable !== "DoNotSchedule" || term.nodeTaintsPolicy) return [];
  if (!remember("any taint", () => nodes.some(({ taints }) => taints.length > 0))) return [];
  const question = [
    term.topologyKey,
    term.nodeAffinityPolicy,
    spec.nodeSelector,
    spec.affinity?.nodeAffinity,
    spec.tolerations,
  ];
  const closed = remember(question, () => closedDomains(term, spec, nodes));
  const [taint] = closed.values();
  if (!taint) return [];
  const message = `The taint ${taint.key} keeps this pod out of ${domainNoun(term.topologyKey)} ${listOf([...closed.keys()])}, which the spread still counts, so the others cannot get more than ${term.maxSkew} ahead of it.`;
  return [
    warning("spread-counts-tainted-nodes", within(field, "topologyKey"), message, {
      title: "Set nodeTaintsPolicy: Honor",
      changes: [{ op: "set", field: within(field, "nodeTaintsPolicy"), value: "Honor" }],
    }),
  ];
}

const REVISION_KEYS = [POD_TEMPLATE_HASH, CONTROLLER_REVISION_HASH, "revision", "rev"];

/** The label by which the pods that a constraint counts belong to other revisions. */
function mixedRevisionKey(
  term: SpreadTerm,
  template: WrittenTemplate,
  { population, isRolled }: RuleContext,
): string | undefined {
  const own = population.madeFrom(template).at(-1)?.template.labels;
  const rule = population.ruleOf(template, term);
  if (!own || !rule || !matches(rule.selector, own) || template.owner.kind === "StatefulSet") return undefined;
  if (rule.selector?.some(({ key }) => REVISION_KEYS.includes(key))) return undefined;
  if (template.owner.kind === "Deployment" && template.owner.spec.strategy?.type !== "Recreate" && isRolled(template)) {
    return POD_TEMPLATE_HASH;
  }
  const others = population.selected(rule).filter(({ template }) => template.labels !== own);
  if (others.length === 0) return undefined;
  // Other workloads that are spread together with this one differ in more than their revision.
  const identity = equalTo(template.labels).filter(({ key }) => !REVISION_KEYS.includes(key));
  const siblings = others.filter(({ template }) => matches(identity, template.labels));
  return REVISION_KEYS.find(
    (key) => key in own && siblings.some(({ template }) => (template.labels[key] ?? own[key]) !== own[key]),
  );
}

function countingOldRevisions(term: SpreadTerm, template: WrittenTemplate, survey: RuleContext): RuleWarning[] {
  const key = mixedRevisionKey(term, template, survey);
  if (!key) return [];
  const message =
    "This spread counts old revisions too, so the new pods can be left uneven once the old ones have gone.";
  return [
    warning("spread-counts-old-revisions", within(term.field, "labelSelector"), message, {
      title: `Add ${key} to matchLabelKeys`,
      changes: [{ op: "append", field: within(term.field, "matchLabelKeys"), value: key }],
    }),
  ];
}

export const checkSpreads: RuleCheck = (template, terms, survey) =>
  terms
    .filter((term) => term.kind === "spread")
    .flatMap((term) => {
      const selector = survey.population.ruleOf(template, term)?.selector ?? selectorOf(term.term.labelSelector);
      if (!selector?.length) return [withoutSelector(term, template)];
      return [...countingTainted(term, template, survey), ...countingOldRevisions(term, template, survey)];
    });
