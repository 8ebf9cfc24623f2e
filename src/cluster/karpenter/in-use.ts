import { NODE_POOL_LABEL } from "../../model/karpenter.ts";
import { hasKind, type KubeObject } from "../../model/objects.ts";

/** Apart from the rest, which the page fetches only if this holds. */
export function usesKarpenter(objects: readonly KubeObject[]): boolean {
  return objects.some(
    (object) =>
      hasKind(object, "NodePool.karpenter.sh") ||
      object.kind === "InstanceTypes" ||
      (object.kind === "Node" && object.metadata.labels?.[NODE_POOL_LABEL]),
  );
}
