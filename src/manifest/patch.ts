// Changes to objects, as edits to the text that leave every other character alone.

import { isError } from "../model/diagnostic.ts";
import { idOf, type ObjectId, type Path } from "../model/field.ts";
import { KINDS } from "../model/kinds.ts";
import type { KubeObject } from "../model/objects.ts";
import { type Dump, readDump } from "./dumps/dump.ts";
import { type Declared, declaredId } from "./operators/declared.ts";
import type { ReadOptions } from "./read.ts";
import { type Candidate, candidateId, isDeletion } from "./reading/candidate.ts";
import { DEFAULT_POOL, givesNodes } from "./reading/default-cluster.ts";
import { gather } from "./reading/gather.ts";
import { addressOf, writtenAt } from "./reading/object-source.ts";
import type { Rewrite } from "./schema/schema.ts";
import { appendDocument, removeDocument } from "./text/append.ts";
import { type Document, parseDocuments } from "./text/documents.ts";
import { type Draft, redraft } from "./text/draft.ts";
import { valueAt, withValueAt } from "./text/value.ts";
import type { Change } from "./writing/change.ts";
import { type Patched, rewrite } from "./writing/rewrite.ts";
import { throughResources } from "./writing/through-resources.ts";
import { writeOut } from "./writing/write-out.ts";

export { applyEdits } from "./text/draft.ts";
export type { Patched } from "./writing/rewrite.ts";

export type { Change };

/** The text as it stands before one change. */
interface Scene {
  text: string;
  documents: Document[];
  candidates: Candidate[];
  declared: Declared[];
  dump: Dump;
}

function sceneOf(text: string, options: ReadOptions): Scene | undefined {
  const { documents, remarks } = parseDocuments(text);
  if (remarks.some(isError)) return undefined;
  const { candidates, declared, historic } = gather(documents, {
    ...options,
    imported: () => readDump(options.dump).objects,
  });
  return { text, documents, candidates, declared, dump: readDump(options.dump, historic) };
}

function writtenAs({ candidates, declared }: Scene, id: ObjectId): Candidate | undefined {
  return candidates.findLast((one) => candidateId(one) === id) ?? declared.findLast((one) => declaredId(one) === id);
}

function assumesNodes({ candidates, dump }: Scene): boolean {
  return !candidates.some(givesNodes) && !dump.objects.some(givesNodes);
}

/** An object that a run has, or would have, although the text does not. */
function unwritten(scene: Scene, id: ObjectId): KubeObject | undefined {
  const imported = scene.dump.objects[scene.dump.indexOf.get(id) ?? -1];
  if (imported) return imported;
  if (id === "Scenario" || id === "KubeSchedulerConfiguration") return { apiVersion: KINDS[id].apiVersion, kind: id };
  return id === idOf(DEFAULT_POOL) && assumesNodes(scene) ? DEFAULT_POOL : undefined;
}

function appended({ text, documents }: Scene, ...objects: object[]): Patched {
  return { edits: [appendDocument(text, documents.at(-1), objects)] };
}

function add(scene: Scene, object: KubeObject): Patched {
  const id = idOf(object);
  const source = writtenAs(scene, id)?.source;
  if (source) return rewrite({ document: source.document, path: source.path }, [{ set: [], value: object }]);
  // The assumed nodes would vanish as soon as the text had one of its own.
  const keepsAssumed = givesNodes(object) && assumesNodes(scene) && id !== idOf(DEFAULT_POOL);
  return appended(scene, ...(keepsAssumed ? [DEFAULT_POOL] : []), object);
}

function removeObject(scene: Scene, id: ObjectId): Patched {
  const candidate = writtenAs(scene, id);
  const imported = scene.dump.objects[scene.dump.indexOf.get(id) ?? -1];
  const isShadowing = scene.candidates.some((other) => other !== candidate && candidateId(other) === id);
  const under = imported ?? (isShadowing ? candidate?.value : undefined);
  if (under) {
    const [name, namespace] = ["name", "namespace"].map((key) => valueAt(under, ["metadata", key]));
    const deletion = {
      apiVersion: under.apiVersion,
      kind: under.kind,
      metadata: { name, namespace },
      $patch: "delete",
    };
    return add(scene, deletion as KubeObject);
  }
  if (!candidate) return { refusal: `${id} is not written in the text, so it cannot be removed.` };
  const { document, path } = candidate.source;
  if (path.length === 0) return { edits: [removeDocument(scene.text, document)] };
  return rewrite({ document, path: [] }, [{ remove: path }]);
}

type FieldChange = Exclude<Change, { op: "add" }>;

function rewriteOf(change: FieldChange, object: unknown): Rewrite {
  const { path } = change.field;
  const current = valueAt(object, path);
  if (change.op === "move") return { move: path, to: change.to, value: current };
  if (change.op === "append")
    return { set: [...path, Array.isArray(current) ? current.length : 0], value: change.value };
  return change.op === "remove" || change.value === undefined ? { remove: path } : { set: path, value: change.value };
}

function changed(object: unknown, step: Rewrite): unknown {
  if ("set" in step) return withValueAt(object, step.set, step.value);
  if ("move" in step) {
    const rest = withValueAt(object, step.move, undefined);
    const [list, index] = [valueAt(rest, step.to.slice(0, -1)), step.to.at(-1)];
    if (!Array.isArray(list) || typeof index !== "number") return withValueAt(rest, step.to, step.value);
    return withValueAt(rest, step.to.slice(0, -1), list.toSpliced(index, 0, step.value));
  }
  return "remove" in step ? withValueAt(object, step.remove, undefined) : object;
}

/** Writes what was assumed on the way to `path`, so that the change has something to stand on. */
function assumptionsOn({ source, value }: Candidate, path: Path): Rewrite[] {
  if (source.parts) return [];
  for (let depth = (source.mount?.length ?? 0) + 1; depth <= path.length; depth++) {
    const above = path.slice(0, depth);
    const assumed = valueAt(value, above);
    const isOnTheWayToAnnotation = addressOf(source, path)?.inner && !addressOf(source, above)?.inner;
    if (assumed == null || isOnTheWayToAnnotation || writtenAt(source, above) != null) continue;
    return typeof assumed === "object" ? [{ set: above, value: assumed }] : [];
  }
  return [];
}

function changeField(scene: Scene, change: FieldChange): Patched {
  const candidate = writtenAs(scene, change.field.object);
  const object = candidate?.value ?? unwritten(scene, change.field.object);
  if (!object || (candidate && isDeletion(candidate)))
    return { refusal: `There is no ${change.field.object} to change.` };
  const step = rewriteOf(change, object);
  if (!("set" in step) && valueAt(object, change.field.path) === undefined)
    return "move" in step ? { refusal: "There is nothing there to move." } : { edits: [] };
  if (!candidate) return appended(scene, changed(object, step) as object);
  const paths = "move" in step ? [step.move, step.to] : [change.field.path];
  return rewrite(candidate.source, [...paths.flatMap((path) => assumptionsOn(candidate, path)), step]);
}

/** What is assumed around a fragment follows from what is in it, and must not shift under a change. */
function assumedOf(candidate: Candidate | undefined): string {
  const at = (...path: Path): unknown => valueAt(candidate?.value, path);
  return JSON.stringify([at("metadata"), at("spec", "selector"), candidate?.source.mount]);
}

/** The edits are against `text`, in order and apart. Each change sees the result of those before it. */
export function patch(text: string, changes: readonly Change[], options: ReadOptions = {}): Patched {
  let draft: Draft = { text, edits: [] };
  const notes = new Set<string>();
  const direct = throughResources(changes, text, options);
  if ("refusal" in direct) return direct;
  for (const change of direct) {
    let scene = sceneOf(draft.text, options);
    if (!scene) return { refusal: "The text has a syntax error. Mend that first." };
    let result: Patched;
    if (change.op === "add") result = add(scene, change.object);
    else if (change.op === "remove" && change.field.path.length === 0)
      result = removeObject(scene, change.field.object);
    else {
      result = changeField(scene, change);
      const fragment = writtenAs(scene, change.field.object);
      if (fragment?.source.mount && !fragment.source.parts && !staysFragment(fragment, draft, result, options)) {
        draft = redraft(draft, [writeOut(fragment)]);
        scene = sceneOf(draft.text, options) ?? scene;
        result = changeField(scene, change);
        notes.add("The Deployment that was assumed around the fragment is now written out.");
      }
    }
    if ("refusal" in result) return result;
    if (result.note) notes.add(result.note);
    draft = redraft(draft, result.edits);
  }
  return notes.size > 0 ? { edits: draft.edits, note: [...notes].join(" ") } : { edits: draft.edits };
}

function staysFragment(fragment: Candidate, draft: Draft, result: Patched, options: ReadOptions): boolean {
  if ("refusal" in result) return false;
  const after = sceneOf(redraft(draft, result.edits).text, options);
  return assumedOf(after && writtenAs(after, candidateId(fragment) ?? "")) === assumedOf(fragment);
}
