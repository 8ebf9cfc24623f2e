import { removeDocument } from "../text/append.ts";
import { applyEdits } from "../text/draft.ts";
import { sectionsOf } from "../text/scan.ts";
import { holdsSecret } from "./sniff.ts";

/** The text as it is written, less each document that holds a Secret. It need not parse. */
export function withoutSecrets(text: string): string {
  const last = sectionsOf(text).findLast(({ start, end }) => holdsSecret(text.slice(start, end)));
  if (!last) return text;
  const removal = removeDocument(text, { start: last.start, text: text.slice(last.start, last.end) });
  return withoutSecrets(applyEdits(text, [removal]));
}
