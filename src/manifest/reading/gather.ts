// Finds the objects in parsed documents: through Lists, around fragments, and past the kinds that are not ours.

import { idOf, type ObjectId, type Path } from "../../model/field.ts";
import { groupOf, isKind, isServed, KINDS, keyOfKind, nameOfKind } from "../../model/kinds.ts";
import type { Kind, KubeObject } from "../../model/objects.ts";
import type { Problem } from "../schema/schema.ts";
import type { Document } from "../text/documents.ts";
import { type Fields, isFields, valueAt, withValueAt } from "../text/value.ts";
import { nearest, plain } from "../validate/nearest.ts";
import { assumeAround, mountOf } from "./fragment.ts";
import {
  annotationOf,
  annotationProblem,
  conversion,
  oldDefaults,
  removedVersion,
  withAnnotationRead,
} from "./legacy.ts";
import type { ObjectSource } from "./object-source.ts";

/** An object of a kind that we read, with its defaults filled in, before it is validated. */
export interface Candidate {
  kind: Kind;
  value: Fields;
  source: ObjectSource;
}

export interface LocatedProblem {
  source: ObjectSource;
  problem: Problem;
}

export interface Foreign {
  kind: string;
  value: Fields;
  source: ObjectSource;
}

export interface Gathered {
  candidates: Candidate[];
  foreign: Foreign[];
  problems: LocatedProblem[];
  /** Whether the Scenario asks for a scheduler that reads the old annotation. */
  historic: boolean;
}

/** Undefined while it has no name. */
export function candidateId({ kind, value }: Candidate): ObjectId | undefined {
  const { name, namespace } = isFields(value.metadata) ? value.metadata : ({} as Fields);
  const isNamed = typeof name === "string" && typeof (namespace ?? "") === "string";
  return isNamed || KINDS[kind].scope === "single" ? idOf(value as unknown as KubeObject) : undefined;
}

/** kustomize's way of saying that an object of the layer below is taken out. */
export function isDeletion({ value }: Candidate): boolean {
  return value.$patch === "delete";
}

function setting(field: string, value: string, message: string): Problem {
  const fix = { title: `Write ${field}: ${value}`, rewrites: [{ set: [field], value }] };
  return { severity: "error", code: "invalid", message, path: [field], fix };
}

function whyNoObject(value: unknown): string {
  const fields = isFields(value) ? value : {};
  if ("apiVersion" in fields) return "kind is missing. It says what sort of object this is.";
  if ("Pulled" in fields || "LAST DEPLOYED" in fields)
    return "This is Helm's own report. Keep only the manifests: from the first --- up to any NOTES.";
  if ("affinityPlayground" in fields)
    return "This is a saved playground, with its imported cluster or baseline. Open it as a file, on the page or with the command.";
  return "This is neither a Kubernetes object nor a part of a pod. An object needs apiVersion and kind; ask kubectl for -o yaml.";
}

export function gather(documents: readonly Document[], alreadyHistoric = false): Gathered {
  const gathered: Gathered = { candidates: [], foreign: [], problems: [], historic: alreadyHistoric };
  const { candidates, foreign, problems } = gathered;
  const fragments: { candidate: Candidate; guessed?: boolean }[] = [];

  function takeFragment(value: unknown, source: ObjectSource): void {
    const mount = isFields(value) && "apiVersion" in value ? undefined : mountOf(value);
    if (!mount) {
      const message = whyNoObject(value);
      problems.push({ source, problem: { severity: "error", code: "not-an-object", message, path: [] } });
      return;
    }
    const placed = withValueAt(undefined, mount.path, value) as Fields;
    candidates.push({ kind: "Deployment", value: placed, source: { ...source, mount: mount.path } });
    fragments.push({ candidate: candidates.at(-1)!, guessed: mount.guessed });
  }

  function takeObject(name: string, value: Fields, source: ObjectSource): void {
    const apiVersion = typeof value.apiVersion === "string" ? value.apiVersion : "";
    const group = groupOf(apiVersion);
    const kind = keyOfKind({ apiVersion, kind: name });
    if (!isKind(kind) || name.includes(".")) {
      const ofItsVersion = (known: string): boolean =>
        isKind(known) && (apiVersion ? plain(KINDS[known].apiVersion) === plain(apiVersion) : !known.includes("."));
      const names = Object.keys(KINDS).filter(ofItsVersion).map(nameOfKind);
      const meant = nearest(kind, Array.isArray(value.items) ? ["List"] : names);
      if (meant)
        problems.push({ source, problem: setting("kind", meant, `There is no kind ${kind}. Did you mean ${meant}?`) });
      else foreign.push({ kind, value, source });
      return;
    }
    const known = KINDS[kind];
    if (isServed(kind, apiVersion) || known.removed?.includes(apiVersion)) candidates.push({ kind, value, source });
    // Another version of a custom resource may have other fields.
    else if (kind !== name) foreign.push({ kind, value, source });
    else if (group.includes(".") && group !== groupOf(known.apiVersion))
      foreign.push({ kind: `${kind}.${group}`, value, source });
    else {
      problems.push({
        source,
        problem: setting("apiVersion", known.apiVersion, `The apiVersion of a ${kind} is ${known.apiVersion}.`),
      });
      candidates.push({ kind, value: { ...value, apiVersion: known.apiVersion }, source });
    }
  }

  function take(value: unknown, document: Document, path: Path, list?: Fields): void {
    const takeAll = (items: unknown[], within: Path, from?: Fields): void => {
      for (let index = 0; index < items.length; index++) take(items[index], document, [...within, index], from);
    };
    if (Array.isArray(value) && value.some((item) => valueAt(item, ["kind"]))) takeAll(value, path);
    else if (!isFields(value)) takeFragment(value, { document, path });
    else {
      // The API's own NodeList and PodList leave the kind off their items.
      if (typeof list?.kind === "string" && list.kind !== "List") {
        value.kind ??= list.kind.slice(0, -"List".length);
        value.apiVersion ??= list.apiVersion;
      }
      const { kind, items } = value;
      const isList = typeof kind === "string" ? kind.endsWith("List") && "items" in value : Array.isArray(items);
      if (isList && Array.isArray(items ?? [])) takeAll((items ?? []) as unknown[], [...path, "items"], value);
      else if (typeof kind === "string" && kind !== "List") takeObject(kind, value, { document, path });
      else takeFragment(value, { document, path });
    }
  }

  for (const document of documents) take(document.value, document, []);
  const scheduler = valueAt(candidates.findLast(({ kind }) => kind === "Scenario")?.value, ["spec", "scheduler"]);
  gathered.historic ||= ["1.4", "1.5", 1.4, 1.5].some((version) => version === scheduler);
  nameGenerated(candidates);
  if (fragments.length > 0) completeFragments(fragments, gathered);
  for (const candidate of candidates) readLegacy(candidate, gathered);
  return gathered;
}

function nameGenerated(candidates: readonly Candidate[]): void {
  const counts = new Map<string, number>();
  for (const candidate of candidates) {
    const { metadata } = candidate.value;
    if (!isFields(metadata) || metadata.name != null || typeof metadata.generateName !== "string") continue;
    const count = (counts.get(metadata.generateName) ?? 0) + 1;
    counts.set(metadata.generateName, count);
    candidate.value = { ...candidate.value, metadata: { ...metadata, name: `${metadata.generateName}${count}` } };
  }
}

function completeFragments(
  fragments: readonly { candidate: Candidate; guessed?: boolean }[],
  { candidates, problems }: Gathered,
): void {
  const taken = new Set(
    candidates.filter(({ value }) => value.spec).map(({ value }) => valueAt(value, ["metadata", "name"])),
  );
  function freeName(wanted: string): string {
    let name = wanted;
    for (let count = taken.size > 50 ? taken.size : 2; taken.has(name); count++) name = `${wanted}-v${count}`;
    taken.add(name);
    return name;
  }
  for (const { candidate, guessed } of fragments) {
    const { source } = candidate;
    candidate.value = assumeAround(candidate.value, annotationOf(candidate.value, "Deployment")?.affinity, freeName);
    const at = (...path: Path): unknown => valueAt(candidate.value, path);
    const words = (value: unknown): string => (typeof value === "object" ? "…" : String(value));
    const labels = Object.entries(at("spec", "template", "metadata", "labels") ?? {}).map(
      ([key, value]) => `${key}=${words(value)}`,
    );
    const namespace = at("metadata", "namespace") ? ` in namespace ${words(at("metadata", "namespace"))}` : "";
    const around = `${words(at("metadata", "name"))}${namespace}, with ${words(at("spec", "replicas"))} replicas labelled ${labels.join(", ")}`;
    const path = source.mount ?? [];
    const message = `This is a fragment, so a Deployment is assumed around it: ${around}.`;
    problems.push({ source, problem: { severity: "info", code: "assumed-deployment", message, path, atKey: true } });
    const doubt =
      "Nothing here says whether this attracts or repels, so podAntiAffinity is assumed. Write the keys above it to choose.";
    if (guessed)
      problems.push({
        source,
        problem: { severity: "warning", code: "assumed-anti-affinity", message: doubt, path, atKey: true },
      });
  }
}

function readLegacy(candidate: Candidate, { problems, historic }: Gathered): void {
  const { kind, value, source } = candidate;
  const isRemoved = !isServed(kind, value.apiVersion);
  const annotation = annotationOf(value, kind);
  if (isRemoved) {
    const defaults = oldDefaults(value, kind);
    const rewrites = [...defaults, ...(annotation?.affinity ? conversion(value, annotation) : [])];
    problems.push({ source: { ...source }, problem: removedVersion(value, kind, rewrites) });
    for (const change of defaults) candidate.value = withValueAt(candidate.value, change.set, change.value) as Fields;
  }
  if (!annotation) return;
  const honoured = historic || isRemoved || source.mount !== undefined;
  // Its fix writes the field, so it gets a source whose paths do not lead into the annotation.
  problems.push({ source: { ...source }, problem: annotationProblem(source, value, annotation, honoured) });
  if (!honoured || !annotation.affinity) return;
  candidate.value = withAnnotationRead(candidate.value, annotation);
  source.annotated = annotation.pod;
}
