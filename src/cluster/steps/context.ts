import { type FieldRef, within } from "../../model/field.ts";
import { findByName } from "../../model/find-by-name.ts";
import { poolNameOf } from "../../model/machine.ts";
import { listOf } from "../../model/phrase.ts";
import type { NodeOrZone, StepArguments } from "../../model/scenario.ts";
import type { PlayedStep } from "../../model/timeline.ts";
import { zoneOf } from "../../scheduler/node.ts";
import type { Controller } from "../controllers/controller.ts";
import type { ClusterNode, ClusterPod, Work } from "../state/pods-and-nodes.ts";
import { Refusal } from "../state/refusal.ts";
import type { Reconciler } from "./reconciler.ts";

export interface StepContext {
  reconciler: Reconciler;
  /** The step fills in its title, and adds what is stuck and what it assumed. */
  playedStep: PlayedStep;
  /** The step's arguments. */
  field: FieldRef;
  /** Whether the next step is a `wait`. */
  waitFollows: boolean;
  /** Does the work and undoes it. Undefined if it is refused. */
  lookAhead<Result>(work: () => Work<Result>): Result | undefined;
}

function unknown(noun: string, name: string, known: readonly string[], field: FieldRef): Refusal {
  const choices =
    known.length > 0 ? `There ${known.length === 1 ? "is" : "are"} ${listOf(known, 6)}.` : "There is none.";
  return new Refusal("unknown-target", `No ${noun} is named ${name} when this step runs. ${choices}`, field);
}

function theOne<Item extends { key: string }>(
  noun: "workload" | "pod",
  name: string,
  items: readonly Item[],
  { field }: StepContext,
  kind: string = noun,
): Item {
  const [found, ...others] = findByName(items, name, ({ key }) => key);
  if (!found) throw unknown(kind, name, [...new Set(items.map(({ key }) => key))], within(field, noun));
  if (others.every(({ key }) => key === found.key)) return found;
  const message = `${name} could be ${listOf([found, ...others].map(({ key }) => key))}. Write it as namespace/name.`;
  throw new Refusal("ambiguous-target", message, within(field, noun));
}

export function workloadNamed({ workload, kind }: StepArguments["restart"], context: StepContext): Controller {
  const { controllers, plane } = context.reconciler;
  const isOfKind = ({ record }: Controller): boolean => (kind ? record.kind === kind : record.kind !== "Pod");
  const exact = plane.cluster.ownersNamed(workload.includes("/") ? workload : `default/${workload}`);
  const named = exact.map(({ index }) => controllers[index]!).filter(isOfKind);
  const all = named.length > 0 ? named : controllers.filter(isOfKind);
  const found = theOne("workload", workload, all, context, kind);
  plane.cluster.undo.save(found);
  const kinds = all.filter(({ key }) => key === found.key).map(({ record }) => `a ${record.kind}`);
  if (kinds.length > 1)
    context.playedStep.notes.push(
      `${workload} names ${listOf(kinds)}. The first is taken; add kind to the step to choose.`,
    );
  return found;
}

export function podNamed(name: string, context: StepContext): ClusterPod {
  return theOne(
    "pod",
    name,
    context.reconciler.plane.cluster.journal.pods.filter(({ gone }) => !gone),
    context,
  );
}

export function nodeNamed(name: string, { reconciler, field }: StepContext): ClusterNode {
  const { cluster } = reconciler.plane;
  const node = cluster.nodeNamed(name);
  if (!node)
    throw unknown(
      "node",
      name,
      cluster.nodes().map(({ state }) => state.name),
      within(field, "node"),
    );
  return node;
}

/** Whether the place had nodes, and has none now. */
export function hasLostItsNodes({ node, zone }: NodeOrZone, { reconciler }: StepContext): boolean {
  const { cluster } = reconciler.plane;
  const isThere = ({ state }: ClusterNode): boolean =>
    node === undefined ? zoneOf(state.labels) === zone : state.name === node;
  return cluster.journal.nodes.some(isThere) && !cluster.nodes().some(isThere);
}

export function nodesAt({ node, zone = "" }: NodeOrZone, context: StepContext): ClusterNode[] {
  if (node !== undefined) return [nodeNamed(node, context)];
  const all = context.reconciler.plane.cluster.nodes();
  const nodes = all.filter(({ state }) => zoneOf(state.labels) === zone);
  if (nodes.length > 0) return nodes;
  throw unknown(
    "zone",
    zone,
    [...new Set(all.flatMap(({ state }) => zoneOf(state.labels) ?? []))],
    within(context.field, "zone"),
  );
}

export function poolNamed(name: string, { reconciler, field }: StepContext): ClusterNode[] {
  const all = reconciler.plane.cluster.nodes();
  const nodes = all.filter(({ state }) => poolNameOf(state) === name);
  if (nodes.length > 0) return nodes;
  const known = [...new Set(all.flatMap(({ state }) => poolNameOf(state) ?? []))];
  throw unknown("pool with nodes", name, known, within(field, "pool"));
}
