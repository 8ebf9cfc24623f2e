// Where a node comes from: a listed Node, or a pool.
import { type FieldRef, fieldOf, idOf } from "../../model/field.ts";
import { hasKind, type KubeObject, type Node } from "../../model/objects.ts";
import type { NodePool } from "../../model/scenario.ts";
import type { NodeState, Timeline } from "../../model/timeline.ts";

/** The nodes that are there from the start, as they are then. */
export function startStates({ nodes, startNodes }: Timeline): NodeState[] {
  return nodes.slice(0, startNodes);
}

export function originOf(objects: readonly KubeObject[], { source }: NodeState): Node | NodePool | undefined {
  return objects.find(
    (object): object is Node | NodePool =>
      (object.kind === "Node" || hasKind(object, "NodePool")) && idOf(object) === source.object,
  );
}

export function overrideField(pool: NodePool, node: string): FieldRef {
  return fieldOf(pool, "spec", "overrides", node);
}
