// The vocabulary of the one schema that validation, the editor's completion and the stripping of imports all read.
import type { Severity } from "../../model/diagnostic.ts";
import type { Path } from "../../model/field.ts";

import type { Fields } from "../text/value.ts";

export interface Problem {
  severity: Severity;
  code: string;
  message: string;
  path: Path;
  /** Underlines the key, not the value. */
  atKey?: boolean;
  fix?: { title: string; rewrites: Rewrite[] };
}

export interface ValidationContext {
  /** Of the value being checked. It changes as the check goes on. */
  readonly path: Path;
  readonly kind: string;
  /** The object has been through an API server, perhaps a newer one. */
  readonly fromCluster: boolean;
  /** Its affinity is read from the old annotation. */
  readonly annotated: boolean;
  /** The path of something within the value being checked. */
  at(...path: Path): Path;
  report(problem: Problem): void;
  refuse(message: string, within?: Path, fix?: Problem["fix"]): void;
}

export interface Options<Value> {
  /** What the types cannot say. It runs only on a value whose parts are all valid. */
  rule?(value: Value, context: ValidationContext): void;
  /** Recognises a well-known wrong shape. True once it has reported one, and the parts are then left unchecked. */
  mistake?(value: unknown, context: ValidationContext): boolean;
  /** Takes out of an imported value what scheduling does not need. */
  prune?(value: Value): unknown;
}

export interface Format {
  test(text: string): boolean;
  /** Completes "must be ...". */
  expects: string;
}

type Shape =
  | { type: "string"; format?: Format; choices?: readonly string[]; examples?: readonly string[]; numeric?: boolean }
  | { type: "integer" | "number"; min: number; max: number }
  | { type: "boolean" }
  /** A string or a number, left to the rule. */
  | { type: "scalar" }
  | { type: "list"; items: Schema }
  | { type: "dictionary"; keys?: Format; values: Schema; nullable?: boolean }
  | {
      type: "struct";
      fields: ReadonlyMap<string, Schema>;
      required: readonly string[];
      /** Real fields that scheduling does not read. They pass unchecked, and no import keeps them. */
      unread: ReadonlySet<string> | "any";
    }
  /** One of several structs, told apart by `kind`. */
  | { type: "kinds"; kinds: ReadonlyMap<string, Schema> }
  /** Any mapping, kept whole. */
  | { type: "open" };

export type Schema = Shape & Options<unknown> & { description?: string };
export type SchemaOf<Type extends Schema["type"]> = Extract<Schema, { type: Type }>;

export const INT32 = 2 ** 31 - 1;

export function described<S extends Schema>(description: string, schema: S): S {
  return { ...schema, description };
}

export function text(description: string, format?: Format, examples?: readonly string[]): SchemaOf<"string"> {
  return { type: "string", description, format, examples };
}

export function choice(description: string, choices: readonly string[]): SchemaOf<"string"> {
  return { type: "string", description, choices };
}

export function integer(description: string, min = 0, max = INT32): Schema {
  return { type: "integer", description, min, max };
}

export function fraction(description: string): Schema {
  return { type: "number", description, min: 0, max: 1 };
}

export function flag(description: string): Schema {
  return { type: "boolean", description };
}

export function list<Item = unknown>(description: string, items: Schema, options: Options<Item[]> = {}): Schema {
  return { type: "list", description, items, ...options };
}

export function dictionary<Value = string>(
  description: string,
  values: Schema,
  options: Options<Record<string, Value>> & { keys?: Format; nullable?: boolean } = {},
): Schema {
  return { type: "dictionary", description, values, ...options };
}

export interface StructOptions<Value> extends Options<Value> {
  required?: readonly (keyof Value & string)[];
  /** Names separated by white space, or `*` to let every other field pass. */
  unread?: string;
}

/** Given a type of the model, it asks for a schema for each of that type's fields. */
export function struct<Value = Fields>(
  description: string,
  fields: { [Key in keyof Required<Value>]: Schema } & Record<string, Schema>,
  { required = [], unread = "", ...options }: StructOptions<Value> = {},
): SchemaOf<"struct"> {
  const others = unread === "*" ? "any" : new Set(unread.split(/\s+/).filter(Boolean));
  return { type: "struct", description, fields: new Map(Object.entries(fields)), required, unread: others, ...options };
}

/** A rule that no two items of a list have the same identity. */
export function distinct<Item>(
  what: string,
  identity: (item: Item) => string,
): (items: Item[], context: ValidationContext) => void {
  return (items, context) => {
    if (items.length < 2) return;
    const seen = new Set<string>();
    items.forEach((item, index) => {
      const id = identity(item);
      if (seen.has(id)) context.refuse(`${what} ${id} is listed twice.`, [index]);
      seen.add(id);
    });
  };
}

export type Rewrite =
  | { set: Path; value: unknown }
  /** `value` is what stands there now. It keeps its comments where it can. */
  | { move: Path; to: Path; value: unknown }
  | { remove: Path }
  /** Makes text of a number or a boolean, spelt as it is written. */
  | { quote: Path }
  | { rename: Path; key: string };
