import { DEFAULT_POOL } from "../../manifest/reading/default-cluster.ts";
import type { Refused } from "./edit.ts";
import { type PoolShape, poolOf } from "./pools.ts";
import { tryOut } from "./try-out.ts";

/** A scenario of one pool and nothing else, to build on. It has the assumed pool's name, and so takes its place. */
export function clusterText(shape: Omit<PoolShape, "name">): { text: string } | Refused {
  const object = poolOf({ ...shape, name: DEFAULT_POOL.metadata.name });
  const tried = tryOut({ text: "" }, [{ op: "add", object }]);
  return "refusal" in tried ? tried : { text: tried.text };
}
