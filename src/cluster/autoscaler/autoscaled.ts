import { type KubeObject, ofKind } from "../../model/objects.ts";
import type { NodePool } from "../../model/scenario.ts";

/** A pool is autoscaled if it has a maximum. */
export function autoscaledAmong(objects: readonly KubeObject[]): NodePool[] {
  return ofKind(objects, "NodePool").filter(({ spec }) => spec?.max !== undefined);
}
