// Follows pkg/scheduler/framework/plugins/nodeaffinity/node_affinity.go.
import { sumOf } from "../../model/collections.ts";
import type { PluginArgs } from "../../model/configuration.ts";
import type { Evidence } from "../../model/explanation.ts";
import { type FieldRef, within } from "../../model/field.ts";
import type { NodeAffinity, NodeSelector, NodeSelectorTerm, PodSpec, Requirement } from "../../model/pod.ts";
import {
  equalTo,
  formatNodeTerm,
  formatRequirement,
  labelOf,
  matches,
  matchesNodeSelector,
  matchesNodeTerm,
  meets,
} from "../../model/selector.ts";
import type { NodeState } from "../../model/timeline.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import { scaleToMax } from "../arithmetic.ts";
import type { PodInfo } from "../node.ts";
import { type Filter, fromColumn, never, type Plugin, type Scorer } from "../plugin.ts";
import type { PodTemplate } from "../pod.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

export function matchesNodeRules({ nodeSelector, affinity }: PodSpec, node: NodeState): boolean {
  const required = affinity?.nodeAffinity?.[REQUIRED];
  return matches(equalTo(nodeSelector), node.labels) && (!required || matchesNodeSelector(required, node));
}

/** By slot, 1 where nodeSelector or required node affinity fails; null if they fail nowhere. */
export function nodeRuleMisses({ spec, nodeRulesKey }: PodTemplate, snapshot: Snapshot): Float64Array | null {
  if (!nodeRulesKey) return null;
  return snapshot.layoutColumn("nodeRules", nodeRulesKey, ({ state }) => !matchesNodeRules(spec, state));
}

/** The nodes that the terms name, if every term names some. */
function namedNodes({ affinity }: PodSpec): Set<string> | undefined {
  const terms = affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms;
  if (!terms?.length) return undefined;
  const names = new Set<string>();
  for (const { matchFields = [] } of terms) {
    const [first, ...others] = matchFields.filter(({ operator }) => operator === "In").map(({ values = [] }) => values);
    if (!first) return undefined;
    for (const name of first) if (others.every((values) => values.includes(name))) names.add(name);
  }
  return names;
}

function describeMiss(requirement: Requirement, labels: NodeState["labels"]): string {
  const value = labelOf(labels, requirement.key);
  const found = value === undefined ? "no such label" : `${requirement.key}=${value}`;
  return `${formatRequirement(requirement)}, and the node has ${found}`;
}

function describeTermMiss({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm, node: NodeState): string {
  const labels = { ...node.labels, "metadata.name": node.name };
  const unmet = [...matchExpressions, ...matchFields].find((requirement) => !meets(requirement, labels));
  return unmet ? `needs ${describeMiss(unmet, labels)}` : "is empty, which matches no node";
}

/** Why no term of the selector matches; empty if one does. */
export function selectorMisses(selector: NodeSelector, node: NodeState, subject: string, field: FieldRef): Evidence[] {
  if (matchesNodeSelector(selector, node)) return [];
  return selector.nodeSelectorTerms.map((term, i, terms) => ({
    text: `${subject}${terms.length > 1 ? `, choice ${i + 1} of ${terms.length},` : ""} ${describeTermMiss(term, node)}.`,
    field: within(field, "nodeSelectorTerms", i),
  }));
}

function ownRulesFilter({ template, source }: PodInfo, snapshot: Snapshot): Filter | undefined {
  const { spec } = template;
  // A DaemonSet's pods each name one node, so a column for each would be wasted.
  const misses = namedNodes(spec) ? undefined : nodeRuleMisses(template, snapshot);
  if (misses === null) return undefined;
  return {
    cause: { kind: "node-affinity" },
    rejects: (slot) => (misses ? misses[slot] === 1 : !matchesNodeRules(spec, snapshot.node(slot).state)),
    resolvable: never,
    evidence(slot) {
      const { state } = snapshot.node(slot);
      const required = spec.affinity?.nodeAffinity?.[REQUIRED];
      const field = within(source, "affinity", "nodeAffinity", REQUIRED);
      return equalTo(spec.nodeSelector)
        .filter((requirement) => !meets(requirement, state.labels))
        .map(
          (requirement): Evidence => ({
            text: `Its nodeSelector needs ${describeMiss(requirement, state.labels)}.`,
            field: within(source, "nodeSelector", requirement.key),
          }),
        )
        .concat(required ? selectorMisses(required, state, "Its node affinity", field) : []);
    },
  };
}

function enforcedFilter(required: NodeSelector, field: FieldRef, snapshot: Snapshot): Filter | undefined {
  const misses = snapshot.layoutColumn(
    "addedAffinity",
    field.path.join(),
    ({ state }) => !matchesNodeSelector(required, state),
  );
  if (!misses) return undefined;
  return {
    cause: { kind: "added-affinity" },
    rejects: (slot) => misses[slot] === 1,
    resolvable: never,
    evidence: (slot) => selectorMisses(required, snapshot.node(slot).state, "The scheduler's addedAffinity", field),
  };
}

interface Preference {
  weight: number;
  preference: NodeSelectorTerm;
  owner: string;
  field: FieldRef;
}

function preferencesOf(affinity: NodeAffinity | undefined, owner: string, field: FieldRef): Preference[] {
  return (affinity?.[PREFERRED] ?? []).map((term, i) => ({ ...term, owner, field: within(field, PREFERRED, i) }));
}

export function nodeAffinityScorer(pod: PodInfo, snapshot: Snapshot, added: Preference[] = []): Scorer | undefined {
  const { spec, nodeRulesKey } = pod.template;
  const own = spec.affinity?.nodeAffinity;
  if (!own?.[PREFERRED] && added.length === 0) return undefined;
  const preferences = [...preferencesOf(own, "this pod", within(pod.source, "affinity", "nodeAffinity")), ...added];
  const metBy = (node: NodeState): Preference[] =>
    preferences.filter(({ preference }) => matchesNodeTerm(preference, node));
  const topic = `nodePreferences ${added[0]?.field.path ?? ""}`;
  const sums = snapshot.layoutColumn(topic, nodeRulesKey, ({ state }) => sumOf(metBy(state), ({ weight }) => weight));
  return {
    label: "Node affinity",
    ...fromColumn(sums),
    normalize: (scores) => scaleToMax(scores, "higher is better"),
    terms: (slot) =>
      metBy(snapshot.node(slot).state).map(({ weight, preference, owner, field }) => ({
        amount: `weight ${weight}`,
        text: `${owner} prefers ${formatNodeTerm(preference)}`,
        field,
      })),
  };
}

export function nodeAffinity({ addedAffinity }: PluginArgs, source: FieldRef): Plugin {
  const addedField = within(source, "addedAffinity");
  const enforced = addedAffinity?.[REQUIRED];
  const added = preferencesOf(addedAffinity, "the scheduler", addedField);
  return {
    localKey: ({ nodeRulesKey }) => nodeRulesKey,
    preFilter({ template, source: podSpec }) {
      const nodeNames = namedNodes(template.spec);
      if (nodeNames?.size !== 0) return nodeNames && { nodeNames };
      const text = "Each term of its node affinity asks for two different node names at once.";
      const field = within(podSpec, "affinity", "nodeAffinity", REQUIRED);
      return { refusal: { kind: "node-names-conflict" }, evidence: [{ text, field }] };
    },
    filters: (pod, snapshot) =>
      [
        enforced && enforcedFilter(enforced, within(addedField, REQUIRED), snapshot),
        ownRulesFilter(pod, snapshot),
      ].filter((filter) => filter !== undefined),
    score: { topic: "nodeAffinity", prepare: (pod, snapshot) => nodeAffinityScorer(pod, snapshot, added) },
  };
}
