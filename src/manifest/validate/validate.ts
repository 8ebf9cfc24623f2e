import type { Path } from "../../model/field.ts";
import type { Problem, Schema, SchemaOf, ValidationContext } from "../schema/schema.ts";
import { type Fields, isFields, valueAt } from "../text/value.ts";
import { homeOf, type Level } from "./misplaced.ts";
import { misplaced, missingField, unknownField } from "./wrong-field.ts";
import {
  joinedPair,
  outOfRange,
  strayCharacters,
  wrongChoice,
  wrongFormat,
  wrongKey,
  wrongType,
} from "./wrong-value.ts";

const CURLY_QUOTES = "“„‘";
const MOST_PROBLEMS = 200;

/** Go does not tell an empty choice from a missing one. */
function isUnset(schema: Schema, value: unknown): boolean {
  return value === null || (value === "" && schema.type === "string" && schema.choices !== undefined);
}

/** One walk over one object. It drops null fields as it goes, as the API server does. */
class Validation implements ValidationContext {
  readonly path: (string | number)[] = [];
  readonly problems: Problem[] = [];
  readonly kind: string;
  readonly fromCluster: boolean;
  readonly annotated: boolean;
  /** The structs around the value being checked, and the length of `path` at each. */
  private readonly structs: SchemaOf<"struct">[] = [];
  private readonly depths: number[] = [];
  private readonly root: Fields;
  private errors = 0;

  constructor(root: Fields, fromCluster: boolean, annotated: boolean) {
    this.root = root;
    this.kind = String(root.kind);
    this.fromCluster = fromCluster;
    this.annotated = annotated;
  }

  at(...path: Path): Path {
    return [...this.path, ...path];
  }

  report(problem: Problem): void {
    const isError = problem.severity === "error";
    if (isError) this.errors++;
    if ((isError ? this.errors : this.problems.length) < MOST_PROBLEMS) this.problems.push(problem);
  }

  refuse(message: string, within: Path = [], fix?: Problem["fix"]): void {
    this.report({ severity: "error", code: "invalid", message, path: this.at(...within), fix });
  }

  check(schema: Schema, value: unknown): void {
    if (schema.mistake?.(value, this)) return;
    const before = this.errors;
    if (!this.checkParts(schema, value)) this.report(wrongType(this.at(), value, schema));
    if (this.errors === before) schema.rule?.(value, this);
  }

  private checkChild(key: string | number, schema: Schema, value: unknown): void {
    this.path.push(key);
    this.check(schema, value);
    this.path.pop();
  }

  /** False if the value is of another type altogether. */
  private checkParts(schema: Schema, value: unknown): boolean {
    switch (schema.type) {
      case "string":
        if (typeof value === "string") this.checkText(schema, value);
        return typeof value === "string";
      case "struct":
        if (isFields(value)) this.checkFields(schema, value);
        return isFields(value);
      case "dictionary":
        if (isFields(value)) this.checkEntries(schema, value);
        return isFields(value);
      case "list":
        if (!Array.isArray(value)) return false;
        for (let index = 0; index < value.length; index++) this.checkChild(index, schema.items, value[index]);
        return true;
      case "integer":
      case "number":
        if (typeof value !== "number" || !(schema.type === "integer" ? Number.isInteger : Number.isFinite)(value))
          return false;
        if (value < schema.min || value > schema.max) this.report(outOfRange(this.at(), value, schema));
        return true;
      case "boolean":
        return typeof value === "boolean";
      case "scalar":
        return typeof value === "string" || typeof value === "number";
      case "kinds": {
        if (!isFields(value)) return false;
        const kind = typeof value.kind === "string" ? value.kind : "";
        const chosen = schema.kinds.get(kind);
        if (chosen) this.check(chosen, value);
        else this.report(wrongChoice(this.at("kind"), kind, [...schema.kinds.keys()]));
        return true;
      }
      case "open":
        return isFields(value);
    }
  }

  private checkText({ choices, format, examples }: SchemaOf<"string">, text: string): void {
    if (choices && !choices.includes(text)) this.report(wrongChoice(this.at(), text, choices));
    else if (format && !format.test(text)) this.report(wrongFormat(this.at(), text, format));
    else if ((format ?? examples) && text !== "" && CURLY_QUOTES.includes(text.charAt(0))) {
      const problem = strayCharacters(this.at(), text);
      if (problem) this.report(problem);
    }
  }

  private checkEntries({ keys, values, nullable }: SchemaOf<"dictionary">, entries: Fields): void {
    for (const key in entries) {
      if (keys && !keys.test(key))
        this.report((entries[key] === null && joinedPair(this.at(key))) || wrongKey(this.at(key), key, keys));
      else if (entries[key] !== null) this.checkEntry(key, values, entries[key]);
      else if (values.type !== "string") delete entries[key];
      else if (!nullable) entries[key] = "";
    }
  }

  /** An entry that is no good as one may be a field that was indented too far. */
  private checkEntry(key: string, schema: Schema, value: unknown): void {
    const [errors, reported] = [this.errors, this.problems.length];
    this.checkChild(key, schema, value);
    if (this.errors === errors || this.errors >= MOST_PROBLEMS || !/[a-z][A-Z]/.test(key)) return;
    const home = homeOf(key, value, this.levels());
    if (!home) return;
    const path = this.at(key);
    this.problems.length = reported;
    this.problems.push({
      severity: "error",
      code: "unknown-field",
      path,
      atKey: true,
      ...misplaced(path, value, home),
    });
  }

  private checkFields(schema: SchemaOf<"struct">, fields: Fields): void {
    this.structs.push(schema);
    this.depths.push(this.path.length);
    let excused: (string | undefined)[] | undefined;
    for (const key in fields) {
      const field = schema.fields.get(key);
      if (field && isUnset(field, fields[key])) delete fields[key];
      else if (field) {
        if (typeof fields[key] === "number" && field.type === "string" && field.numeric)
          // YAML reads 1.30 as 1.3.
          fields[key] = field.choices?.find((choice) => Number(choice) === fields[key]) ?? String(fields[key]);
        this.checkChild(key, field, fields[key]);
      } else if (schema.unread !== "any" && !schema.unread.has(key) && this.errors < MOST_PROBLEMS) {
        const { stands, ...problem } = unknownField(key, this.levels(), this.fromCluster);
        if (problem.severity === "error") excused = [...(excused ?? []), stands];
        this.report(problem);
      }
    }
    for (const key of schema.required)
      if (fields[key] === undefined && !excused?.includes(key)) this.report(missingField(key, this.levels()));
    this.structs.pop();
    this.depths.pop();
  }

  private levels(): Level[] {
    return this.structs.map((schema, index) => {
      const path = this.path.slice(0, this.depths[index]);
      return { schema, path, value: valueAt(this.root, path) };
    });
  }
}

/** With no error among the problems, the object is what the model's types say that it is. */
export function validate(
  object: Fields,
  schema: Schema,
  { fromCluster, annotated }: Pick<ValidationContext, "fromCluster" | "annotated">,
): Problem[] {
  const validation = new Validation(object, fromCluster, annotated);
  validation.check(schema, object);
  return validation.problems;
}
