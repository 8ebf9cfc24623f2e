// Mistakes in the rules that select nodes.
import type { Change } from "../../manifest/patch.ts";
import { within } from "../../model/field.ts";
import { plural } from "../../model/phrase.ts";
import type { NodeSelectorTerm, Toleration } from "../../model/pod.ts";
import { equalTo, formatNodeTerm, formatSelector, labelOf, matchesNodeTerm } from "../../model/selector.ts";
import { tolerates } from "../../model/taint.ts";
import type { NodeState } from "../../model/timeline.ts";
import { HOSTNAME, ZONE } from "../../model/well-known.ts";
import { nearestLabel, writtenLabels, writtenRequirements } from "./nearest.ts";
import { selectsNode } from "./term-matches.ts";
import { type NodeSelectorLabels, type NodeTerm, shortKey, type Term } from "./terms.ts";
import { type RuleCheck, type RuleWarning, warning } from "./warning.ts";

function selectsNodes(term: Term): term is NodeTerm | NodeSelectorLabels {
  return term.kind === "nodeAffinity" || term.kind === "nodeSelector";
}

function isAlternative(term: Term): term is NodeTerm {
  return term.kind === "nodeAffinity" && term.weight === undefined;
}

function unmatched(term: NodeTerm | NodeSelectorLabels, nodes: readonly NodeState[]): RuleWarning {
  const isSelector = term.kind === "nodeSelector";
  const requirements = isSelector
    ? writtenLabels(term.labels, term.field)
    : writtenRequirements(term.term, term.termField);
  const near = nearestLabel(
    requirements,
    nodes.map(({ labels }) => labels),
  );
  const wanted = isSelector ? formatSelector(equalTo(term.labels)) : formatNodeTerm(term.term);
  const effect =
    !isSelector && term.weight !== undefined ? "this preference has no effect" : "this pod can run nowhere";
  const message = `No node matches ${wanted}, so ${effect}.${near ? ` Did you mean ${near.label}?` : ""}`;
  return warning("selector-matches-no-node", requirements[0]?.field ?? term.field, message, near?.mend);
}

export const checkNodeSelectors: RuleCheck = ({ owner }, terms, { possibleNodes, remember }) => {
  // A DaemonSet for a kind of node that this cluster lacks is everyday practice.
  if (possibleNodes.length === 0 || owner.kind === "DaemonSet") return [];
  const isMatched = (term: NodeTerm | NodeSelectorLabels): boolean =>
    remember([term.kind, term.kind === "nodeSelector" ? term.labels : term.term], () =>
      possibleNodes.some((node) => selectsNode(term, node)),
    );
  const hasAlternative = terms.filter(isAlternative).some(isMatched);
  return terms
    .filter(selectsNodes)
    .filter((term) => !isMatched(term) && !(isAlternative(term) && hasAlternative))
    .map((term) => unmatched(term, possibleNodes));
};

/** Exclusions that undo each other, or demands on unrelated labels. Old and new names of one label are true alternatives. */
function looksLikeAnd(terms: readonly NodeSelectorTerm[]): boolean {
  if (terms.some(({ matchFields }) => matchFields?.length)) return false;
  const lists = terms.map(({ matchExpressions = [] }) => matchExpressions);
  if (lists.flat().every(({ operator }) => operator === "NotIn" || operator === "DoesNotExist")) return true;
  const subjects = lists.flatMap((list) => [
    ...new Set(list.map(({ key }) => (key.startsWith("node-role.") ? "role" : shortKey(key)))),
  ]);
  return new Set(subjects).size === subjects.length;
}

export const checkOredTerms: RuleCheck = (_template, terms, { nodes, remember }) => {
  const [first, ...rest] = terms.filter(isAlternative);
  if (!first || !rest[0]) return [];
  const alternatives = [first, ...rest].map(({ term }) => term);
  if (!looksLikeAnd(alternatives)) return [];
  const [any, all] = remember(alternatives, () => [
    nodes.filter((node) => alternatives.some((term) => matchesNodeTerm(term, node))).length,
    nodes.filter((node) => alternatives.every((term) => matchesNodeTerm(term, node))).length,
  ]);
  if (!all || any === all) return [];
  const message = `Separate nodeSelectorTerms are alternatives: ${plural(any ?? 0, "node")} pass one of them, where ${all} would pass all. To require all, write them in one term.`;
  const changes: Change[] = [
    ...rest
      .flatMap(({ term }) => term.matchExpressions ?? [])
      .map((value): Change => ({ op: "append", field: within(first.field, "matchExpressions"), value })),
    ...rest.toReversed().map(({ field }): Change => ({ op: "remove", field })),
  ];
  return [
    warning("node-terms-are-ored", within(rest[0].field, "matchExpressions", 0), message, {
      title: "Join them in one term",
      changes,
    }),
  ];
};

/** Taints that Kubernetes and its installers set; tolerating them is a permission and nothing more. */
const SYSTEM_TAINT = /^(CriticalAddonsOnly$|node(-role|\.cloudprovider)?\.kubernetes\.io\/)/;
const PLATFORM_LABEL = /^(beta\.)?kubernetes\.io\/(os|arch)$/;

/** The nodes that a toleration opens, and a label that they alone share. */
function dedicatedNodes(
  toleration: Toleration,
  nodes: readonly NodeState[],
): { names: Set<string>; label?: [string, string] } {
  const dedicated = nodes.filter(({ taints }) => taints.some((taint) => tolerates(toleration, taint)));
  const names = new Set(dedicated.map(({ name }) => name));
  const label = Object.entries(dedicated[0]?.labels ?? {}).find(
    ([key, value]) =>
      key !== HOSTNAME &&
      key !== ZONE &&
      nodes.every(({ name, labels }) => names.has(name) === (labelOf(labels, key) === value)),
  );
  return { names, label };
}

export const checkTolerations: RuleCheck = (template, terms, { population, nodes, laterTaints, remember }) => {
  const { owner, spec, specField } = template;
  const choosesNodes =
    spec.affinity?.nodeAffinity || Object.keys(spec.nodeSelector ?? {}).some((key) => !PLATFORM_LABEL.test(key));
  if (owner.kind === "DaemonSet" || choosesNodes) return [];
  const custom = terms
    .filter((term) => term.kind === "toleration")
    .filter(
      ({ toleration: { key, tolerationSeconds } }) =>
        key && !SYSTEM_TAINT.test(key) && !laterTaints.has(key) && tolerationSeconds === undefined,
    )
    .map((term) => ({
      term,
      ...remember(["toleration", term.toleration], () => dedicatedNodes(term.toleration, nodes)),
    }))
    .filter(({ names }) => names.size > 0);
  if (!custom[0]) return [];
  const strays = population
    .madeFrom(template)
    .flatMap(({ pods }) => pods)
    .filter(({ node }) => node && !custom.some(({ names }) => names.has(node)));
  if (strays.length === 0) return [];
  const { term, label } = custom[0];
  const message = `A toleration lets a pod onto tainted nodes but does not send it there: ${plural(strays.length, "pod")} landed elsewhere. Add a nodeSelector or node affinity to keep to them.`;
  const mend = label && {
    title: `Add nodeSelector ${label.join("=")}`,
    changes: [{ op: "set" as const, field: within(specField, "nodeSelector", label[0]), value: label[1] }],
  };
  return [warning("toleration-does-not-attract", within(term.field, "key"), message, mend)];
};
