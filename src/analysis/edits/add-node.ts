import { startingNodes } from "../../cluster/state/make-nodes.ts";
import type { Change } from "../../manifest/patch.ts";
import { groupBy } from "../../model/collections.ts";
import { fieldOf } from "../../model/field.ts";
import { NODE_POOL_LABEL } from "../../model/karpenter.ts";
import { type KubeObject, type Node, ofKind } from "../../model/objects.ts";
import { countOfPool, type NodePool } from "../../model/scenario.ts";
import { ownTaints } from "../../model/taint.ts";
import type { NodeState } from "../../model/timeline.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { zoneOf } from "../../scheduler/node.ts";
import { type CurrentRun, type Edit, numberedName, type Refused } from "./edit.ts";
import { labelChanges } from "./label-changes.ts";
import { originOf, overrideField, startStates } from "./origin.ts";

function growPool(objects: readonly KubeObject[], pool: NodePool, like: NodeState | undefined): Edit {
  const count = countOfPool(pool) + 1;
  const grown = objects.map((object) => (object === pool ? { ...pool, spec: { ...pool.spec, count } } : object));
  const known = new Set(startingNodes(objects).map(({ state }) => state.name));
  const made = startingNodes(grown).find(({ state }) => !known.has(state.name))?.state;
  // The next number may be one that the pool's overrides take out.
  if (!made) return growPool(grown, grown[objects.indexOf(pool)] as NodePool, like);

  const changes: Change[] = [{ op: "set", field: fieldOf(pool, "spec", "count"), value: count }];
  if (like) {
    const { taints, allocatable } = new Map(Object.entries(pool.spec?.overrides ?? {})).get(like.name) ?? {};
    const labels = labelChanges(made.labels, { ...like.labels, [HOSTNAME]: made.name });
    const value = { labels: Object.keys(labels).length > 0 ? labels : undefined, taints, allocatable };
    if (Object.values(value).some(Boolean)) changes.push({ op: "set", field: overrideField(pool, made.name), value });
  }
  return { changes, said: [`Added ${made.name}.`] };
}

function copyNode({ metadata, spec, status }: Node, taken: ReadonlySet<string>): Edit {
  const name = numberedName(metadata.name.replace(/-?\d+$/, "") || "node", taken);
  const taints = ownTaints(spec?.taints ?? []);
  const object: Node = {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { ...metadata.labels, [HOSTNAME]: name } },
    ...(taints.length > 0 && { spec: { taints } }),
    status: { allocatable: status?.allocatable ?? status?.capacity },
  };
  return { changes: [{ op: "add", object }], said: [`Added ${name}, like ${metadata.name}.`] };
}

/** An untainted node of the zone that has the fewest. */
function ordinaryNode(nodes: readonly NodeState[]): NodeState | undefined {
  const isOrdinary = ({ taints }: NodeState): boolean => ownTaints(taints).length === 0;
  const candidates = nodes.some(isOrdinary) ? nodes.filter(isOrdinary) : nodes;
  const zones = [...groupBy(candidates, ({ labels }) => zoneOf(labels)).values()];
  return zones.sort((a, b) => a.length - b.length)[0]?.at(-1);
}

/** One more node like the named one. Without a name: the next of an ordinary node's pool, or a copy of that node. */
export function addNode({ manifest: { objects }, timeline }: CurrentRun, like?: string): Edit | Refused {
  const named = like === undefined ? undefined : timeline.nodes.find(({ name }) => name === like);
  const model = named ?? ordinaryNode(startStates(timeline));
  const origin = model ? originOf(objects, model) : ofKind(objects, "NodePool")[0];
  if (!origin && model?.labels[NODE_POOL_LABEL])
    return { refusal: `Karpenter launched ${model.name}, and launches another only for pods that need one.` };
  if (!origin) return { refusal: "There is no node or pool to copy. Add a pool first." };
  if (origin.kind === "NodePool") return growPool(objects, origin, named);
  return copyNode(origin, new Set(timeline.nodes.map(({ name }) => name)));
}
