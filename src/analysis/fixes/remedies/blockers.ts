// What keeps a pod off the nodes that come closest to taking it.

import type { PodState } from "../../../cluster/results/cluster-state.ts";
import { startsWith } from "../../../manifest/text/value.ts";
import { groupBy } from "../../../model/collections.ts";
import type { FieldRef } from "../../../model/field.ts";
import type { Rejection } from "../../../model/rejection.ts";
import type { NodeState } from "../../../model/timeline.ts";
import type { WrittenTemplate } from "../../rules/templates.ts";
import { type Term, termsOf } from "../../rules/terms.ts";
import type { FailingRun } from "./failing-run.ts";

/** A term, with the template in which it can be edited. */
export interface EditableRule<Kind extends Term = Term> {
  template: WrittenTemplate;
  term: Kind;
}

export interface Blocker extends Rejection {
  /** Its evidence, and where that is written. */
  texts: string[];
  fields: FieldRef[];
  /** The terms among those, the pod's own or another's. */
  rules: EditableRule[];
}

export interface BlockedNode {
  node: NodeState;
  blockers: Blocker[];
}

const MOST_NODES = 12;

function ruleAt(field: FieldRef, failing: FailingRun): EditableRule | undefined {
  const pod = failing.clusterState.pods.find(
    ({ source }) => source.object === field.object && startsWith(field.path, source.path),
  );
  const template = pod && failing.templateOf(pod);
  if (!template) return undefined;
  const path = [...template.specField.path, ...field.path.slice(pod.source.path.length)];
  const term = termsOf(template).find((candidate) => startsWith(path, candidate.field.path));
  return term && { template, term };
}

/** Those with the fewest blockers first. Of many nodes that are refused alike, only some are looked at. */
export function blockedNodes({ key }: PodState, failing: FailingRun): BlockedNode[] {
  const { simulation, clusterState, position = Number.POSITIVE_INFINITY } = failing;
  const { decisionEvents } = simulation.timeline();
  const decision = simulation.outcome.decisions.findLastIndex(
    ({ pod }, index) => pod === key && decisionEvents[index]! < position,
  );
  if (decision < 0) return [];
  const states = new Map(clusterState.nodes.map((node) => [node.name, node]));
  const refused = simulation.explain(decision).nodes.filter(({ name }) => states.has(name));
  const alike = [...groupBy(refused, ({ rejections }) => rejections.map(({ reason }) => reason).join()).values()];
  return alike
    .flatMap((nodes) => nodes.slice(0, Math.ceil(MOST_NODES / alike.length)))
    .sort((a, b) => a.rejections.length - b.rejections.length)
    .slice(0, MOST_NODES)
    .map(({ name }) => ({
      node: states.get(name)!,
      blockers: simulation.breakdown(decision, name).rejections.map(({ evidence, ...rejection }) => {
        const fields = evidence.flatMap(({ field }) => field ?? []);
        const texts = evidence.map(({ text }) => text);
        return { ...rejection, texts, fields, rules: fields.flatMap((field) => ruleAt(field, failing) ?? []) };
      }),
    }));
}
