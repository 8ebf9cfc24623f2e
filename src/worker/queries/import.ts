import { readDump } from "../../manifest/dumps/dump.ts";
import { type Imported, importDump } from "../../manifest/dumps/import.ts";
import { gather } from "../../manifest/reading/gather.ts";
import { parseDocuments } from "../../manifest/text/documents.ts";
import { valueAt } from "../../manifest/text/value.ts";
import { idOf, type ObjectId } from "../../model/field.ts";
import { LIMITS } from "../../model/limits.ts";
import { isWorkload, type Kind, type KubeObject, kindOf, makesPods, namespaceOf, specOf } from "../../model/objects.ts";
import type { LoadedSource } from "../loaded-source.ts";

// Only workers have it. It also decodes the UTF-16 that PowerShell's > writes.
declare const FileReaderSync: new () => { readAsText(blob: Blob): string };

export function read(
  _: LoadedSource,
  { files, earlier }: { files: readonly File[]; earlier: string | undefined },
): Imported {
  if (files.reduce((sum, { size }) => sum + size, 0) > LIMITS.textLength) {
    const message = `The limit is ${LIMITS.textLength / 1e6} MB. Leave out some kinds, or put the JSON through jq -c.`;
    return { text: "", notes: [{ severity: "error", message }] };
  }
  const texts = files.map((file) => ({ name: file.name, text: new FileReaderSync().readAsText(file) }));
  return importDump(texts, earlier);
}

/** How many objects of each kind the dump has. */
export function counts({ source }: LoadedSource): Partial<Record<Kind, number>> {
  const tally: Partial<Record<Kind, number>> = {};
  for (const kind of readDump(source.dump).objects.map(kindOf)) tally[kind] = (tally[kind] ?? 0) + 1;
  return tally;
}

export interface Editable {
  id: ObjectId;
  kind: Kind;
  /** With its namespace, if it has one. */
  name: string;
  /** Where the text overrides it. */
  line: number | undefined;
}

/** Workloads come first. What a controller or the cluster keeps in step is not for editing. */
function rankOf(object: KubeObject): number | undefined {
  if (object.kind === "Pod") return object.spec.nodeName ? undefined : 1;
  if (isWorkload(object))
    return object.kind === "ReplicaSet" && object.metadata.ownerReferences?.length ? undefined : 0;
  if (makesPods(object) || object.kind === "HorizontalPodAutoscaler" || object.kind === "ScaledObject") return 0;
  if (object.kind === "Node") return 2;
  return object.kind === "PodDisruptionBudget" || object.kind === "PriorityClass" ? 3 : undefined;
}

const MOST_LISTED = 2000;

export function editable({ source, manifest }: LoadedSource, search: string): Editable[] {
  const words = search.toLowerCase().split(/\s+/);
  return readDump(source.dump)
    .objects.flatMap((object) => {
      const rank = rankOf(object);
      return rank === undefined ? [] : { rank, kind: kindOf(object), id: idOf(object) };
    })
    .filter(({ id }) => words.every((word) => id.toLowerCase().includes(word)))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_LISTED)
    .map(({ id, kind }) => ({
      id,
      kind,
      name: id.slice(kind.length + 1),
      line: manifest.locate({ object: id, path: [] })?.line,
    }));
}

export function object({ source }: LoadedSource, id: ObjectId): KubeObject | undefined {
  const { objects, indexOf } = readDump(source.dump);
  return objects[indexOf.get(id) ?? -1];
}

/** No cluster has this one. */
const UNNAMED = "0-names-none-0";

/** The namespaces on offer for objects that name none, and whether the text has such an object. */
export function namespaces({ source, manifest }: LoadedSource): { names: string[]; chosen: string; applies: boolean } {
  const chosen = specOf(manifest.objects).namespace ?? "default";
  const { candidates } = gather(parseDocuments(source.text).documents, { namespace: UNNAMED });
  const applies = candidates.some(({ value }) => valueAt(value, ["metadata", "namespace"]) === UNNAMED);
  const used = readDump(source.dump).objects.flatMap((object) => {
    if (object.kind === "Namespace") return object.metadata.name;
    return isWorkload(object) || object.kind === "Pod" ? namespaceOf(object) : [];
  });
  return { names: [...new Set(["default", chosen, ...used])].sort(), chosen, applies };
}
