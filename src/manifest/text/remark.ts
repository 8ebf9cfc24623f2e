import type { Diagnostic } from "../../model/diagnostic.ts";
import type { Span } from "./lines.ts";

/** A diagnostic that has its offsets but not yet its line. */
export type Remark = Pick<Diagnostic, "severity" | "code" | "message" | "fix"> & Span;

/** The same remark about a text that has `by` more characters in front. */
export function shifted(remark: Remark, by: number): Remark {
  const shift = <T extends Span>(span: T): T => ({ ...span, start: span.start + by, end: span.end + by });
  return { ...shift(remark), ...(remark.fix && { fix: { ...remark.fix, edits: remark.fix.edits.map(shift) } }) };
}
