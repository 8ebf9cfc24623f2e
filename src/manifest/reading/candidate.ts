import { idOf, type ObjectId } from "../../model/field.ts";
import { KINDS, type Kind } from "../../model/kinds.ts";
import type { KubeObject } from "../../model/objects.ts";
import type { Problem } from "../schema/schema.ts";
import { type Fields, isFields } from "../text/value.ts";
import type { ObjectSource } from "./object-source.ts";

/** An object of a kind that we read, with its defaults filled in, before it is validated. */
export interface Candidate {
  kind: Kind;
  value: Fields;
  source: ObjectSource;
}

export interface LocatedProblem {
  source: ObjectSource;
  problem: Problem;
}

export interface Foreign {
  kind: string;
  value: Fields;
  source: ObjectSource;
}

/** Undefined while it has no name. */
export function candidateId({ kind, value }: Candidate): ObjectId | undefined {
  const { name, namespace } = isFields(value.metadata) ? value.metadata : ({} as Fields);
  const isNamed = typeof name === "string" && typeof (namespace ?? "") === "string";
  return isNamed || KINDS[kind].scope === "single" ? idOf(value as unknown as KubeObject) : undefined;
}

/** kustomize's way of saying that an object of the layer below is taken out. */
export function isDeletion({ value }: Candidate): boolean {
  return value.$patch === "delete";
}

/** Something to say at the key of what `source` points to. */
export function noteAt(
  { document, path }: ObjectSource,
  severity: Problem["severity"],
  code: string,
  message: string,
): LocatedProblem {
  return { source: { document, path }, problem: { severity, code, message, path: [], atKey: true } };
}

export const TEMPLATE = ["spec", "template"];
export const POD = [...TEMPLATE, "spec"];
