import type { Kind } from "../../model/kinds.ts";
import { nodePool } from "./autoscaler.ts";
import { pod } from "./pod.ts";
import { scenario } from "./scenario.ts";
import type { Schema } from "./schema.ts";
import { WORKLOADS } from "./workloads.ts";

/** The part of `SCHEMAS` that is in the worker's first script. */
export const COMMON_SCHEMAS: Readonly<Partial<Record<Kind, Schema>>> = {
  ...WORKLOADS,
  Pod: pod,
  NodePool: nodePool,
  Scenario: scenario,
};
