import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import type { FieldRef } from "../../model/field.ts";
import { LIMITS } from "../../model/limits.ts";
import { plural } from "../../model/phrase.ts";

/** Ends a run on input that only running could show to be wrong. */
export class Refusal extends Error {
  readonly finding: FieldDiagnostic;

  constructor(code: string, message: string, field?: FieldRef) {
    super(message);
    this.finding = { severity: "error", code, message, field };
  }
}

const NOUNS = { pods: "pod", nodes: "node", events: "event" };

export function checkLimit(what: keyof typeof NOUNS, count: number, field?: FieldRef): void {
  if (count <= LIMITS[what]) return;
  throw new Refusal(
    "limit",
    `This run would pass the limit of ${plural(LIMITS[what], NOUNS[what])}. Make the scenario smaller.`,
    field,
  );
}
