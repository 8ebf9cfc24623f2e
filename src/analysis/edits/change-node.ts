// A node's labels and taints, changed from the start or by steps.
import { poolNode } from "../../cluster/state/make-nodes.ts";
import type { Change } from "../../manifest/patch.ts";
import { type FieldRef, fieldOf, within } from "../../model/field.ts";
import { frameAt } from "../../model/frame.ts";
import type { Node } from "../../model/objects.ts";
import type { Labels, Taint } from "../../model/pod.ts";
import type { NodePool, Step } from "../../model/scenario.ts";
import { labelOf } from "../../model/selector.ts";
import { formatTaint, ownTaints } from "../../model/taint.ts";
import type { NodeState } from "../../model/timeline.ts";
import { ZONE } from "../../model/well-known.ts";
import type { CurrentRun, Edit, Refused } from "./edit.ts";
import { labelChanges } from "./label-changes.ts";
import { originOf, overrideField, startStates } from "./origin.ts";
import { addSteps } from "./steps.ts";

export interface NodeChange {
  node: string;
  /** All that it is to have. */
  labels: Labels;
  /** All that it is to have, less those for its state. */
  taints: Taint[];
  when: "start" | "step";
}

function lacking(taints: readonly Taint[], others: readonly Taint[]): Taint[] {
  const present = new Set(others.map(formatTaint));
  return taints.filter((taint) => !present.has(formatTaint(taint)));
}

function stepsFor(state: NodeState, { node, labels, taints }: NodeChange): Step[] {
  const changes = labelChanges(state.labels, labels);
  const had = ownTaints(state.taints);
  // `untaint` takes off every effect of a key, so those that are to stay are put back.
  const off = new Set(lacking(had, taints).map(({ key }) => key));
  const kept = had.filter(({ key }) => !off.has(key));
  return [
    ...(Object.keys(changes).length > 0 ? [{ label: { node, labels: changes } }] : []),
    ...[...off].map((key) => ({ untaint: { node, key } })),
    ...lacking(taints, kept).map((taint) => ({ taint: { node, ...taint } })),
  ];
}

function taintChanges(field: FieldRef, written: readonly Taint[], wanted: readonly Taint[]): Change[] {
  const off = lacking(ownTaints(written), wanted);
  const on = lacking(wanted, written);
  if (off.length > 0 && off.length === written.length && on.length === 0) return [{ op: "remove", field }];
  return [
    ...on.map((value): Change => ({ op: "append", field, value })),
    ...off.reverse().map((taint): Change => ({ op: "remove", field: within(field, written.indexOf(taint)) })),
  ];
}

function ofListed(node: Node, { labels, taints }: NodeChange): Change[] {
  const relabelling = Object.entries(labelChanges(node.metadata.labels ?? {}, labels)).map(([key, value]): Change => {
    const field = fieldOf(node, "metadata", "labels", key);
    return value === null ? { op: "remove", field } : { op: "set", field, value };
  });
  return [...relabelling, ...taintChanges(fieldOf(node, "spec", "taints"), node.spec?.taints ?? [], taints)];
}

function ofPooled(pool: NodePool, state: NodeState, { node, labels, taints }: NodeChange): Change[] {
  const field = overrideField(pool, node);
  const shared = poolNode({ ...pool, spec: { ...pool.spec, overrides: {} } }, node, labelOf(state.labels, ZONE)).state;
  const changes = Object.entries(labelChanges(state.labels, labels)).map(([key, value]): Change => {
    const label = within(field, "labels", key);
    const isOverrideAlone = value === null && labelOf(shared.labels, key) === undefined;
    return isOverrideAlone ? { op: "remove", field: label } : { op: "set", field: label, value };
  });
  const had = ownTaints(state.taints);
  if (lacking(had, taints).length + lacking(taints, had).length > 0)
    changes.push({ op: "set", field: within(field, "taints"), value: taints });
  return changes;
}

function fromStart({ manifest, timeline }: CurrentRun, change: NodeChange): Edit | undefined {
  const state = startStates(timeline).find(({ name }) => name === change.node);
  const origin = state && originOf(manifest.objects, state);
  if (!origin) return undefined;
  const changes = origin.kind === "Node" ? ofListed(origin, change) : ofPooled(origin, state, change);
  return { changes, said: changes.length > 0 ? [`Changed ${change.node}.`] : [] };
}

function bySteps({ timeline }: CurrentRun, change: NodeChange): Edit | undefined {
  const state = frameAt(timeline).nodes.find((node) => node?.name === change.node);
  return state && addSteps(stepsFor(state, change));
}

export function changeNode(currentRun: CurrentRun, change: NodeChange): Edit | Refused {
  const edit = change.when === "start" ? fromStart(currentRun, change) : bySteps(currentRun, change);
  return edit ?? { refusal: `${change.node} is not there at the ${change.when === "start" ? "start" : "end"}.` };
}
