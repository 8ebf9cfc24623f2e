// How what is imported later joins what was imported before.
import { idOf, type ObjectId } from "../../model/field.ts";
import { keyOfKind } from "../../model/kinds.ts";
import { type KubeObject, ofKind } from "../../model/objects.ts";

function namespaceOf(object: KubeObject): string {
  return ("metadata" in object && object.metadata?.namespace) || "default";
}

/** Nodes that come with pods are a whole new dump, and nodes that share no name are another cluster's. */
function startsAfresh(earlier: readonly KubeObject[], listed: readonly KubeObject[]): boolean {
  const known = new Set(ofKind(earlier, "Node").map(idOf));
  const nodes = ofKind(listed, "Node");
  if (known.size === 0 || nodes.length === 0) return false;
  return ofKind(listed, "Pod").length > 0 || !nodes.some((node) => known.has(idOf(node)));
}

/**
 * `listed` are those of the `later` objects that came in a List. A List says what there is of its kinds, in its one
 * namespace or in all of them, so it replaces what was there. Any other object is added, and so is a lone Node.
 */
export function joinDumps(
  earlier: readonly KubeObject[],
  later: readonly KubeObject[],
  listed: readonly KubeObject[],
): KubeObject[] {
  const lists = listed.length === 1 && listed[0]?.kind === "Node" ? [] : listed;
  const covered = new Map<string, Set<string>>();
  for (const object of lists)
    covered.set(keyOfKind(object), (covered.get(keyOfKind(object)) ?? new Set<string>()).add(namespaceOf(object)));
  const isReplaced = (object: KubeObject): boolean => {
    const namespaces = covered.get(keyOfKind(object));
    return namespaces !== undefined && (namespaces.size > 1 || namespaces.has(namespaceOf(object)));
  };
  const kept = startsAfresh(earlier, lists) ? [] : earlier.filter((object) => !isReplaced(object));
  return [...new Map<ObjectId, KubeObject>([...kept, ...later].map((object) => [idOf(object), object])).values()];
}
