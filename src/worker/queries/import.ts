import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { readDump } from "../../manifest/dumps/dump.ts";
import { type Imported, type ImportedFile, importDump } from "../../manifest/dumps/import.ts";
import { shrinkDump, TooLong, Unshrinkable } from "../../manifest/dumps/shrink.ts";
import { gather } from "../../manifest/reading/gather.ts";
import { parseDocuments } from "../../manifest/text/documents.ts";
import { valueAt } from "../../manifest/text/value.ts";
import { sumOf } from "../../model/collections.ts";
import { idOf, type ObjectId } from "../../model/field.ts";
import { LIMITS } from "../../model/limits.ts";
import { isWorkload, type Kind, type KubeObject, kindOf, makesPods, namespaceOf, specOf } from "../../model/objects.ts";
import type { LoadedSource } from "../loaded-source.ts";
import type { WorkerTask } from "../protocol.ts";

const PIECE_BYTES = 1 << 20;

/** UTF-8, or UTF-16 where a byte order mark says so, as it does after PowerShell's `>`. */
async function* piecesOf(file: File): AsyncGenerator<string> {
  const start = new Uint8Array(await file.slice(0, 3).arrayBuffer());
  const decoder = new TextDecoder(getBOMEncoding(start) ?? "utf-8");
  for (let at = 0; at < file.size; at += PIECE_BYTES)
    yield decoder.decode(await file.slice(at, at + PIECE_BYTES).arrayBuffer(), { stream: true });
}

// Only workers have it. It heeds a byte order mark too.
declare const FileReaderSync: new () => { readAsText(blob: Blob): string };

async function readFiles(files: readonly File[], earlier: string | undefined): Promise<Imported> {
  const texts: ImportedFile[] = [];
  for (const file of files) {
    const { name, size } = file;
    try {
      if (size <= LIMITS.wholeFileLength) texts.push({ name, text: new FileReaderSync().readAsText(file) });
      else texts.push({ name, ...(await shrinkDump(piecesOf(file), LIMITS.importLength)) });
      if (sumOf(texts, ({ text }) => text.length) > LIMITS.importLength) throw new TooLong(LIMITS.importLength);
    } catch (error) {
      if (!(error instanceof Unshrinkable)) throw error;
      const message =
        error instanceof TooLong
          ? `${name}: ${error.message} The command takes four times as much.`
          : `${name}, line ${error.line}: ${error.message}`;
      return { text: "", notes: [{ severity: "error", message }] };
    }
  }
  return importDump(texts, earlier);
}

export function* read(
  _: LoadedSource,
  { files, earlier }: { files: readonly File[]; earlier: string | undefined },
): WorkerTask<Imported> {
  let imported: Imported | undefined;
  yield readFiles(files, earlier).then((result) => {
    imported = result;
  });
  return imported!;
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
