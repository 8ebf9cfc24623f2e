// Finds the objects in parsed documents: through Lists, around fragments, and past the kinds that are not ours.

import type { Path } from "../../model/field.ts";
import { groupOf, isKind, isServed, KINDS, keyOfKind, nameOfKind } from "../../model/kinds.ts";
import type { KubeObject } from "../../model/objects.ts";
import { componentsOf } from "../intake/helm-components.ts";
import { mayBePatch } from "../intake/incomplete.ts";
import { isJsonPatch } from "../intake/json-patch.ts";
import { joinPieces, type Pieces } from "../intake/pieces.ts";
import { type Declared, takeDeclared } from "../operators/declared.ts";
import { DNS_LABEL } from "../schema/formats.ts";
import type { Problem } from "../schema/schema.ts";
import type { Document } from "../text/documents.ts";
import { type Fields, isFields, valueAt, withValueAt } from "../text/value.ts";
import { nearest, plain } from "../validate/nearest.ts";
import type { Candidate, Foreign, LocatedProblem } from "./candidate.ts";
import { mountOf } from "./fragment.ts";
import { idleHooks } from "./helm-hooks.ts";

import {
  annotationOf,
  annotationProblem,
  conversion,
  oldDefaults,
  removedVersion,
  withAnnotationRead,
} from "./legacy.ts";
import type { ObjectSource } from "./object-source.ts";

export interface Gathered {
  candidates: Candidate[];
  /** Objects of the kinds that the Scenario describes. */
  declared: Declared[];
  foreign: Foreign[];
  problems: LocatedProblem[];
  /** Whether the Scenario asks for a scheduler that reads the old annotation. */
  historic: boolean;
}

export interface GatherOptions {
  /** Whether the old annotation is read, whatever the Scenario asks for. */
  historic?: boolean;
  /** For objects that name none. It comes before the Scenario's. */
  namespace?: string;
  /** The imported cluster, which is read only if a patch needs its base. */
  imported?(): readonly KubeObject[];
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

export function gather(documents: readonly Document[], options: GatherOptions = {}): Gathered {
  const gathered: Gathered = {
    candidates: [],
    declared: [],
    foreign: [],
    problems: [],
    historic: options.historic ?? false,
  };
  const { candidates, foreign, problems } = gathered;
  const pieces: Pieces = { fragments: [], values: [], jsonPatches: [], laterRuns: [] };

  function takeFragment(value: unknown, source: ObjectSource): void {
    const components = componentsOf(value);
    if (components.length > 0) return void pieces.values.push({ components, source });
    if (isJsonPatch(value)) return void pieces.jsonPatches.push({ operations: value, source });
    const mount = isFields(value) && "apiVersion" in value ? undefined : mountOf(value);
    if (!mount) {
      const message = whyNoObject(value);
      problems.push({ source, problem: { severity: "error", code: "not-an-object", message, path: [] } });
      return;
    }
    const placed = withValueAt(undefined, mount.path, value) as Fields;
    candidates.push({ kind: "Deployment", value: placed, source: { ...source, mount: mount.path } });
    pieces.fragments.push({ candidate: candidates.at(-1)!, guessed: mount.guessed });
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
      // An operator's group has kinds that are not read, and many begin alike.
      const isSibling = meant && !isKind(meant) && meant !== "List" && Math.abs(meant.length - kind.length) > 1;
      if (meant && !isSibling)
        problems.push({ source, problem: setting("kind", meant, `There is no kind ${kind}. Did you mean ${meant}?`) });
      else foreign.push({ kind, value, source });
      return;
    }
    const hooks = idleHooks(value);
    if (hooks) {
      const message = `Left out: Helm makes this ${kind} only for its hook ${hooks}, and not at an install.`;
      return void problems.push({ source, problem: { severity: "info", code: "helm-hook", message, path: ["kind"] } });
    }
    const known = KINDS[kind];
    if (isServed(kind, apiVersion) || known.removed?.includes(apiVersion)) candidates.push({ kind, value, source });
    else if (source.document.elided && !apiVersion)
      candidates.push({ kind, value: { ...value, apiVersion: known.apiVersion }, source });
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

  let started: number | undefined;
  for (const document of documents) {
    const continued = document.continues && started !== undefined ? candidates[started] : undefined;
    if (continued) pieces.laterRuns.push({ candidate: continued, document });
    else {
      started = candidates.length;
      take(document.value, document, []);
    }
  }
  const scenario = candidates.findLast(({ kind }) => kind === "Scenario")?.value;
  const scheduler = valueAt(scenario, ["spec", "scheduler"]);
  gathered.historic ||= ["1.4", "1.5", 1.4, 1.5].some((version) => version === scheduler);
  nameGenerated(candidates);
  if (!isWhole(pieces, gathered)) joinPieces(pieces, { candidates, foreign, problems }, options.imported);
  gathered.declared = takeDeclared(foreign, valueAt(scenario, ["spec", "kinds"]));
  placeInNamespace(
    [...candidates, ...gathered.declared],
    options.namespace ?? valueAt(scenario, ["spec", "namespace"]),
  );
  for (const candidate of candidates) readLegacy(candidate, gathered);
  return gathered;
}

/** An object of a kind that is not ours may be a Kustomization. */
function isWhole(pieces: Pieces, { candidates, foreign }: Gathered): boolean {
  return (
    [foreign, ...Object.values(pieces)].every(({ length }) => length === 0) &&
    !candidates.some((candidate) => candidate.source.document.elided || mayBePatch(candidate))
  );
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

/** As `kubectl apply -n` does. */
function placeInNamespace(candidates: readonly Candidate[], namespace: unknown): void {
  if (typeof namespace !== "string" || !DNS_LABEL.test(namespace)) return;
  for (const candidate of candidates) {
    const { metadata } = candidate.value;
    if (KINDS[candidate.kind].scope === "namespace" && isFields(metadata) && !metadata.namespace)
      candidate.value = { ...candidate.value, metadata: { ...metadata, namespace } };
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
