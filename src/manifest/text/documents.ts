import { constructFromEvents, parseEvents, YAMLException } from "js-yaml";
import { LIMITS } from "../../model/limits.ts";
import { KUBECTL_YAML } from "./dialect.ts";
import { type Remark, shifted } from "./remark.ts";
import { sectionsOf } from "./scan.ts";

export interface Document {
  /** The offset of `text` in the whole. */
  start: number;
  text: string;
  isJson: boolean;
  value: unknown;
}

function parse(text: string): Pick<Document, "isJson" | "value"> {
  if (/^\s*[{[]/.test(text)) {
    try {
      return { isJson: true, value: JSON.parse(text) };
    } catch {
      // Flow YAML starts in the same way.
    }
  }
  const events = parseEvents(text, { maxDepth: LIMITS.nesting });
  return { isJson: false, value: constructFromEvents(events, { source: text, schema: KUBECTL_YAML, json: true })[0] };
}

export function parseDocuments(whole: string): { documents: Document[]; remarks: Remark[] } {
  const documents: Document[] = [];
  const remarks: Remark[] = [];
  for (const { start, end } of sectionsOf(whole)) {
    const text = whole.slice(start, end);
    try {
      const parsed = parse(text);
      if (parsed.value != null) documents.push({ start, text, ...parsed });
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const at = error.mark?.position ?? 0;
      remarks.push(shifted({ severity: "error", code: "syntax", message: error.reason, start: at, end: at }, start));
    }
  }
  return { documents, remarks };
}
