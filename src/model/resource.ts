import type { ObjectMeta } from "./pod.ts";

export interface Resource<Kind extends string> {
  apiVersion: string;
  kind: Kind;
  metadata: ObjectMeta;
}

/** A count, or a percentage such as `"25%"`. */
export type IntOrPercent = number | string;
