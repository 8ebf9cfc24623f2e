import { controllerOf } from "../../cluster/controllers/owners.ts";
import { startingNodes } from "../../cluster/state/make-nodes.ts";
import type { Change } from "../../manifest/patch.ts";
import { givesNodes } from "../../manifest/reading/default-cluster.ts";
import { countOf } from "../../model/collections.ts";
import { fieldOf, idOf, within } from "../../model/field.ts";
import { isWorkload, type KubeObject, type Node, ofKind, type Pod, specOf } from "../../model/objects.ts";
import { listOf, plural } from "../../model/phrase.ts";
import { countOfPool, type NodePool } from "../../model/scenario.ts";
import type { NodeState } from "../../model/timeline.ts";
import { MIRROR_POD } from "../../model/well-known.ts";
import type { CurrentRun, Edit } from "./edit.ts";
import { originOf, overrideField, startStates } from "./origin.ts";
import { poolOf } from "./pools.ts";
import { addSteps } from "./steps.ts";

function fromPool(pool: NodePool, name: string, made: readonly NodeState[]): Change[] {
  const count = countOfPool(pool);
  const field = overrideField(pool, name);
  // Lowering the count takes the highest number, which is this node's only if no higher one was removed before.
  if (name !== `${pool.metadata.name}-${count}` || made.at(-1)?.name !== name)
    return [{ op: "set", field, value: { removed: true } }];
  const overridden = Object.keys(pool.spec?.overrides ?? {});
  const changes: Change[] = [{ op: "set", field: fieldOf(pool, "spec", "count"), value: count - 1 }];
  if (overridden.includes(name))
    changes.push({ op: "remove", field: overridden.length === 1 ? fieldOf(pool, "spec", "overrides") : field });
  return changes;
}

function fromList(objects: readonly KubeObject[], node: Node): Change[] {
  const removal: Change = { op: "remove", field: fieldOf(node) };
  if (countOf(objects, givesNodes) > 1) return [removal];
  // With no Node and no pool left, six nodes would be assumed.
  return [{ op: "add", object: poolOf({ name: "node", count: 0, zones: [], cpu: 4, memory: "16Gi" }) }, removal];
}

/** A pool skips the names of listed Nodes, so it may take this one's as soon as it is free. */
function isNameReused(objects: readonly KubeObject[], origin: Node | NodePool): boolean {
  if (origin.kind !== "Node") return false;
  return startingNodes(objects.filter((other) => other !== origin)).some(
    ({ state }) => state.name === origin.metadata.name,
  );
}

function belongsToNode({ metadata }: Pod): boolean {
  return controllerOf(metadata)?.kind === "DaemonSet" || metadata.annotations?.[MIRROR_POD] !== undefined;
}

/** Frees the pods and templates that name the node, and drops the ties that it wins. */
function released({ manifest }: CurrentRun, name: string, pods: readonly Pod[]): Edit {
  const bound = pods.filter(belongsToNode);
  const freed = [
    ...pods.filter((pod) => !belongsToNode(pod)),
    ...manifest.objects.filter(isWorkload).filter(({ spec }) => spec.template.spec.nodeName === name),
  ];
  const ties = Object.entries(specOf(manifest.objects).ties ?? {}).filter(([, winner]) => winner === name);
  const fields = [
    ...bound.map((pod) => fieldOf(pod)),
    ...freed.map((object) =>
      within(fieldOf(object, ...(object.kind === "Pod" ? [] : ["spec", "template"])), "spec", "nodeName"),
    ),
    ...ties.map(([pod]) => ({ object: "Scenario", path: ["spec", "ties", pod] })),
  ];
  const names = (objects: readonly { metadata: { name: string } }[]): string =>
    listOf(objects.map(({ metadata }) => metadata.name));
  const said = [
    freed.length > 0 && `The scheduler now places ${names(freed)}.`,
    bound.length > 0 && `${names(bound)} went with it.`,
    ties.length > 0 && `Dropped ${plural(ties.length, "pinned tie")}.`,
  ];
  return { changes: fields.map((field) => ({ op: "remove", field })), said: said.filter((words) => words !== false) };
}

/**
 * As if the node had never been there. One that the autoscaler adds, or that holds imported pods, is deleted by a step
 * instead, which spares the text a copy of each pod.
 */
export function removeNode(currentRun: CurrentRun, name: string): Edit {
  const { manifest, timeline } = currentRun;
  const nodes = startStates(timeline);
  const node = nodes.find((state) => state.name === name);
  const origin = node && originOf(manifest.objects, node);
  const pods = ofKind(manifest.objects, "Pod").filter(({ spec }) => spec.nodeName === name);
  if (!origin || pods.some((pod) => !manifest.isInText(idOf(pod))) || isNameReused(manifest.objects, origin))
    return addSteps([{ delete: { node: name } }]);

  const siblings = nodes.filter(({ source }) => source.object === node.source.object);
  const removal = origin.kind === "Node" ? fromList(manifest.objects, origin) : fromPool(origin, name, siblings);
  const { changes, said } = released(currentRun, name, pods);
  return { changes: [...removal, ...changes], said: [`Removed ${name}.`, ...said] };
}
