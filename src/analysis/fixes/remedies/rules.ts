// Relaxing the rules that refuse a pod.
import type { Change } from "../../../manifest/patch.ts";
import { withValueAt } from "../../../manifest/text/value.ts";
import { groupBy } from "../../../model/collections.ts";
import { within } from "../../../model/field.ts";
import type { PodSpec } from "../../../model/pod.ts";
import { equalTo, formatSelector, matches, selectorOf } from "../../../model/selector.ts";
import { HOSTNAME, POD_TEMPLATE_HASH, PREFERRED, ZONE } from "../../../model/well-known.ts";
import { changesFor } from "../../knobs/knob.ts";
import { termKnobs } from "../../knobs/terms.ts";
import { domainNoun, domainsNoun } from "../../rules/sentence.ts";
import { type WrittenTemplate, writtenTemplates } from "../../rules/templates.ts";
import {
  type NodeSelectorLabels,
  type NodeTerm,
  type PodTerm,
  type SpreadTerm,
  type Term,
  termsOf,
} from "../../rules/terms.ts";
import type { EditableRule } from "./blockers.ts";
import { addressOf, type FailingRun, nameOf, namesOf } from "./failing-run.ts";
import { doses, type Proposal, type Remedy, remove, set } from "./remedy.ts";

const FULL_WEIGHT = 100;

/** What the term's switch in the knobs would do. */
export function modeChanges({ template, term }: EditableRule, mode: "required" | "preferred"): Change[] {
  const knob = termKnobs(template, []).find(
    ({ kind, field }) => kind === "mode" && addressOf(field) === addressOf(term.field),
  );
  return knob ? changesFor({ ...knob, group: "" }, mode) : [];
}

/** Last term first, each against the spec as the moves before it leave it. */
function preferring(rules: readonly EditableRule<PodTerm | NodeTerm>[]): Change[] {
  return [...groupBy(rules, ({ template }) => addressOf(template.specField)).values()].flatMap((own) => {
    let template: WrittenTemplate = own[0]!.template;
    const terms = own.map(({ term }) => term).sort((a, b) => Number(b.field.path.at(-1)) - Number(a.field.path.at(-1)));
    return terms.flatMap((term) => {
      const changes = modeChanges({ template, term }, "preferred");
      const end = template.spec.affinity?.[term.kind]?.[PREFERRED]?.length ?? 0;
      const moved = {
        weight: FULL_WEIGHT,
        [term.kind === "nodeAffinity" ? "preference" : "podAffinityTerm"]: term.term,
      };
      const without = withValueAt(template.spec, term.field.path.slice(template.specField.path.length), undefined);
      template = { ...template, spec: withValueAt(without, ["affinity", term.kind, PREFERRED, end], moved) as PodSpec };
      return changes;
    });
  });
}

function uniqueRules<Kind extends Term>(rules: readonly EditableRule<Kind>[]): EditableRule<Kind>[] {
  return [...new Map(rules.map((rule) => [addressOf(rule.term.field), rule])).values()];
}

/** Anti-affinity works both ways, so one side may not be enough: each term, all that block, then their copies too. */
function circlesOf(rules: readonly EditableRule<PodTerm>[], failing: FailingRun): EditableRule<PodTerm>[][] {
  const spelling = ({ kind, term, weight }: PodTerm): string => JSON.stringify([kind, term, weight]);
  const spellings = new Set(rules.map(({ term }) => spelling(term)));
  const copies = writtenTemplates(failing.manifest).flatMap((template) =>
    termsOf(template).flatMap((term) =>
      "termField" in term && term.kind !== "nodeAffinity" && spellings.has(spelling(term)) ? [{ template, term }] : [],
    ),
  );
  return [...rules.slice(0, 4).map((rule) => [rule]), [...rules], uniqueRules([...rules, ...copies])];
}

function whose(rules: readonly EditableRule[]): string {
  return namesOf(rules.map(({ template }) => template));
}

function antiAffinityRemedies(rules: readonly EditableRule<PodTerm>[], failing: FailingRun): Remedy[] {
  const circles = circlesOf(rules, failing);
  const each = (
    test: (term: PodTerm["term"]) => unknown,
    propose: (circle: EditableRule<PodTerm>[], domain: string) => Proposal,
  ): Remedy =>
    circles
      .map((circle) => circle.filter(({ term }) => test(term.term)))
      .flatMap((circle) => (circle[0] ? propose(circle, domainNoun(circle[0].term.term.topologyKey)) : []));
  return [
    each(
      ({ namespaceSelector }) => namespaceSelector,
      (circle, domain) => ({
        title: `Keep the anti-affinity of ${whose(circle)} to its own namespace`,
        givesUp: `Matching pods of other namespaces may share a ${domain} with it.`,
        changes: circle.map(({ term }) => remove(within(term.termField, "namespaceSelector"))),
      }),
    ),
    each(
      ({ topologyKey }) => topologyKey !== HOSTNAME,
      (circle, domain) => ({
        title: `Keep ${whose(circle)} apart by node, not by ${domain}`,
        givesUp: `The pods may share a ${domain}, and be lost with it together.`,
        changes: circle.map(({ term }) => set(within(term.termField, "topologyKey"), HOSTNAME)),
      }),
    ),
    each(
      () => true,
      (circle, domain) => ({
        title: `Make the anti-affinity of ${whose(circle)} preferred`,
        givesUp: `The pods may share a ${domain}, and be lost with it together. Nothing parts them again later.`,
        changes: preferring(circle),
      }),
    ),
  ];
}

function affinityRemedies(rules: readonly EditableRule<PodTerm>[]): Remedy[] {
  const onHost = rules.filter(({ term }) => term.term.topologyKey === HOSTNAME);
  const widened = {
    title: `Let ${whose(onHost)} be in its partner's zone, not on its node`,
    givesUp: "Their traffic may cross from node to node.",
    changes: onHost.map(({ term }) => set(within(term.termField, "topologyKey"), ZONE)),
  };
  const preferred = [...rules.map((rule) => [rule]), rules].map((circle) => ({
    title: `Make the pod affinity of ${whose(circle)} preferred`,
    givesUp: "The pods may run away from their partners, or without any.",
    changes: preferring(circle),
  }));
  return [[widened], preferred];
}

/** The terms are alternatives, so the rule is relaxed only when all of them are. */
function nodeAffinityRemedy(rules: readonly EditableRule<NodeTerm>[]): Remedy {
  const givesUp = "The pods may land on nodes that match none of its terms.";
  return [{ title: `Make the node affinity of ${whose(rules)} preferred`, givesUp, changes: preferring(rules) }];
}

function nodeSelectorRemedy({ template, term }: EditableRule<NodeSelectorLabels>): Remedy {
  const labels = equalTo(term.labels);
  const preferred = within(template.specField, "affinity", "nodeAffinity", PREFERRED);
  return [...(labels.length > 1 ? labels.map((label) => [label]) : []), labels].map((dropped) => ({
    title: `Let ${nameOf(template)} prefer ${formatSelector(dropped)}, not need it`,
    givesUp: `The pods may land on nodes without ${formatSelector(dropped)}.`,
    changes: [
      { op: "append", field: preferred, value: { weight: FULL_WEIGHT, preference: { matchExpressions: dropped } } },
      remove(dropped === labels ? term.field : within(term.field, dropped[0]!.key)),
    ],
  }));
}

function spreadRemedies(rules: readonly EditableRule<SpreadTerm>[], replicas: number): Remedy[] {
  const each = (
    test: (term: SpreadTerm["term"]) => unknown,
    propose: (domains: string) => Omit<Proposal, "changes">,
    key: string,
    value: unknown,
  ): Remedy =>
    [...rules.map((rule) => [rule]), rules]
      .map((circle) => circle.filter(({ term }) => test(term.term)))
      .flatMap((circle) =>
        circle[0]
          ? {
              ...propose(domainsNoun(circle[0].term.term.topologyKey)),
              changes: circle.map(({ term }) => set(within(term.field, key), value)),
            }
          : [],
      );
  const name = whose(rules);
  const honoring = (policy: string, which: string) => (domains: string) => ({
    title: `Set ${policy}: Honor in the spread of ${name}`,
    givesUp: `${which} no longer count, so the pods gather in the other ${domains}, and stay there afterwards.`,
  });
  const least = Math.min(...rules.map(({ term }) => term.term.maxSkew));
  return [
    each(
      ({ nodeTaintsPolicy }) => nodeTaintsPolicy !== "Honor",
      honoring("nodeTaintsPolicy", "Tainted and cordoned nodes"),
      "nodeTaintsPolicy",
      "Honor",
    ),
    each(
      ({ nodeAffinityPolicy }) => nodeAffinityPolicy === "Ignore",
      honoring("nodeAffinityPolicy", "Nodes that the pods may not use"),
      "nodeAffinityPolicy",
      "Honor",
    ),
    each(
      ({ minDomains }) => minDomains,
      (domains) => ({
        title: `Take minDomains out of the spread of ${name}`,
        givesUp: `The pods no longer wait for more ${domains}.`,
      }),
      "minDomains",
      undefined,
    ),
    doses(replicas - least).flatMap((more) =>
      each(
        ({ maxSkew }) => maxSkew < least + more,
        (domains) => ({
          title: `Raise maxSkew of ${name} to ${least + more}`,
          givesUp: `The ${domains} may differ by ${least + more} pods at any time, not only now.`,
        }),
        "maxSkew",
        least + more,
      ),
    ),
    [...rules.map((rule) => [rule]), rules].map((circle) => ({
      title: `Make the spread of ${name} ScheduleAnyway`,
      givesUp: "An even spread becomes a wish, which other scores can outvote.",
      // Kubernetes allows minDomains only with DoNotSchedule.
      changes: circle.flatMap(({ term }) => [
        set(within(term.field, "whenUnsatisfiable"), "ScheduleAnyway"),
        remove(within(term.field, "minDomains")),
      ]),
    })),
  ];
}

function ofKind<Kind extends Term["kind"]>(
  rules: readonly EditableRule[],
  kind: Kind,
): EditableRule<Term & { kind: Kind }>[] {
  return uniqueRules(rules).filter((rule): rule is EditableRule<Term & { kind: Kind }> => rule.term.kind === kind);
}

/** `replicas` is the most pods that a spread could have to allow for. */
export function ruleRemedies(rules: readonly EditableRule[], replicas: number, failing: FailingRun): Remedy[] {
  const given = <Kind extends Term>(
    found: EditableRule<Kind>[],
    remedies: (found: EditableRule<Kind>[]) => Remedy[],
  ): Remedy[] => (found.length > 0 ? remedies(found) : []);
  return [
    ...given(ofKind(rules, "spread"), (found) => spreadRemedies(found, replicas)),
    ...given(ofKind(rules, "podAntiAffinity"), (found) => antiAffinityRemedies(found, failing)),
    ...given(ofKind(rules, "podAffinity"), affinityRemedies),
    ...given(ofKind(rules, "nodeAffinity"), (found) => [nodeAffinityRemedy(found)]),
    ...ofKind(rules, "nodeSelector").map(nodeSelectorRemedy),
  ];
}

/** Only for a rule about the workload's own pods: among several workloads, the hash would switch the rule off. */
export function revisionRemedy(rules: readonly EditableRule[], workload: number, { clusterState }: FailingRun): Remedy {
  const own = uniqueRules(rules).flatMap(({ template, term }) => {
    if (template.owner.kind !== "Deployment" || (term.kind !== "podAntiAffinity" && term.kind !== "spread")) return [];
    const selector = selectorOf(term.term.labelSelector);
    const selected = clusterState.pods.filter(
      (pod) => pod.template.namespace === template.namespace && matches(selector, pod.template.labels),
    );
    const isAboutItself = selected.length > 0 && selected.every((pod) => pod.workload === workload);
    if (!isAboutItself || term.term.matchLabelKeys?.includes(POD_TEMPLATE_HASH)) return [];
    return [{ template, term, keys: within(term.kind === "spread" ? term.field : term.termField, "matchLabelKeys") }];
  });
  return [
    {
      title: `Add matchLabelKeys: [${POD_TEMPLATE_HASH}] to ${whose(own)}`,
      givesUp: "The rule holds only within a revision, so during a rollout an old pod and a new one may be together.",
      changes: own.map(({ keys }) => ({ op: "append", field: keys, value: POD_TEMPLATE_HASH })),
    },
  ];
}
