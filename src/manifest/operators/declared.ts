// Objects of the kinds that a Scenario describes, which are read as if each had a row.

import { isError } from "../../model/diagnostic.ts";
import type { ObjectId } from "../../model/field.ts";
import { declaredRow, groupOf } from "../../model/kinds.ts";
import type { Resource } from "../../model/resource.ts";
import type { DeclaredKind } from "../../model/scenario.ts";
import type { Candidate, Foreign, LocatedProblem } from "../reading/candidate.ts";
import { declaredKinds } from "../schema/declared-kinds.ts";
import { type Fields, isFields, valueAt } from "../text/value.ts";
import { validate } from "../validate/validate.ts";
import { byRow } from "./by-row.ts";
import { idOfResource, type Operator } from "./operator.ts";

/** Its `kind` is the one that it behaves as. */
export interface Declared extends Candidate {
  operator: Operator;
}

/** Takes them out of `foreign`. A declaration with an error takes none; the Scenario reports it. */
export function takeDeclared(foreign: Foreign[], declarations: unknown): Declared[] {
  if (!Array.isArray(declarations)) return [];
  if (
    validate(declarations as unknown as Fields, declaredKinds, { fromCluster: false, annotated: false }).some(isError)
  )
    return [];
  const taken: Declared[] = [];
  for (const declaration of declarations as DeclaredKind[]) {
    const row = declaredRow(declaration);
    const operator = byRow(row);
    const others = foreign.filter(({ value, source }) => {
      const isMeant =
        value.kind === declaration.kind && groupOf(String(value.apiVersion)) === groupOf(declaration.apiVersion);
      if (isMeant) taken.push({ kind: row.like, value, source, operator });
      return !isMeant;
    });
    foreign.splice(0, foreign.length, ...others);
  }
  return taken;
}

/** The valid ones, by id. */
export function validated(declared: readonly Declared[], problems: LocatedProblem[]): Map<ObjectId, Declared> {
  const valid = new Map<ObjectId, Declared>();
  for (const one of declared) {
    const found = validate(one.value, one.operator.schema, {
      fromCluster: valueAt(one.value, ["metadata", "uid"]) !== undefined,
      annotated: false,
    });
    for (const problem of found) problems.push({ source: one.source, problem });
    if (!found.some(isError)) valid.set(declaredId(one)!, one);
  }
  return valid;
}

export function declaredId({ value }: Declared): ObjectId | undefined {
  return isFields(value.metadata) ? idOfResource(value as unknown as Resource<string>) : undefined;
}
