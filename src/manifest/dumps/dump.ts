// The imported cluster that lies under the text.
import { isError } from "../../model/diagnostic.ts";
import { idOf, type ObjectId } from "../../model/field.ts";
import type { KubeObject } from "../../model/objects.ts";
import type { Candidate } from "../reading/candidate.ts";
import { gather } from "../reading/gather.ts";
import { COMMON_SCHEMAS } from "../schema/common-kinds.ts";
import { schemaOf } from "../schema/kinds.ts";
import type { Problem } from "../schema/schema.ts";
import { parseDocuments } from "../text/documents.ts";
import { isFields } from "../text/value.ts";
import { validate } from "../validate/validate.ts";

export interface Dump {
  objects: readonly KubeObject[];
  /** Into `objects`. */
  indexOf: ReadonlyMap<ObjectId, number>;
  /** Why it cannot be read. An import never has one, but a link or a stored draft may be damaged. */
  fault?: string;
}

/** Only an API server writes these. */
export function isFromCluster({ value: { metadata } }: Pick<Candidate, "value">): boolean {
  return (
    isFields(metadata) &&
    Boolean(metadata.uid ?? metadata.resourceVersion ?? metadata.managedFields ?? metadata.creationTimestamp)
  );
}

/** Objects of a cluster that were found faultless. The same ones come again with each edit of the text around them. */
const faultless = new WeakSet<object>();

export function problemsOf(candidate: Candidate, fromCluster = isFromCluster(candidate)): Problem[] {
  const { value, kind, source } = candidate;
  if (fromCluster && faultless.has(value)) return [];
  const schema = COMMON_SCHEMAS[kind] ?? schemaOf(kind);
  const problems = validate(value, schema, { fromCluster, annotated: source.annotated !== undefined });
  if (fromCluster && problems.length === 0) faultless.add(value);
  return problems;
}

function parseDump(text: string, historic: boolean): Dump {
  const { documents, remarks } = parseDocuments(text);
  const { candidates, problems } = gather(documents, { historic });
  let fault = remarks.find(isError) ?? problems.map(({ problem }) => problem).find(isError);
  const objects: KubeObject[] = [];
  const indexOf = new Map<ObjectId, number>();
  for (const candidate of candidates) {
    fault ??= problemsOf(candidate, true).find(isError);
    if (fault) break;
    const object = candidate.value as unknown as KubeObject;
    const id = idOf(object);
    if (!indexOf.has(id)) indexOf.set(id, objects.push(object) - 1);
  }
  return fault ? { objects: [], indexOf: new Map(), fault: fault.message } : { objects, indexOf };
}

const NO_DUMP: Dump = { objects: [], indexOf: new Map() };

// The text changes with every key, and the dump under it hardly ever.
let last: { text: string; historic: boolean; dump: Dump } | undefined;

/** `historic` matters only to the old annotation, and can be left out by a caller that does not read affinity. */
export function readDump(text: string | undefined, historic = last?.historic ?? false): Dump {
  if (!text) return NO_DUMP;
  if (last?.text !== text || last.historic !== historic) last = { text, historic, dump: parseDump(text, historic) };
  return last.dump;
}

/** The stored form: a List, as compact JSON. */
export function writeDump(objects: readonly object[]): string {
  return JSON.stringify({ apiVersion: "v1", kind: "List", items: objects });
}
