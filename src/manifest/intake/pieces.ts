// Makes whole objects of what was found in pieces: fragments, snippets, a chart's values and patches.
import type { Kind } from "../../model/kinds.ts";
import { type KubeObject, kindOf } from "../../model/objects.ts";
import { type Candidate, type Foreign, type LocatedProblem, noteAt } from "../reading/candidate.ts";
import { assumeAround, describeAssumed } from "../reading/fragment.ts";
import { annotationOf } from "../reading/legacy.ts";
import type { ObjectSource } from "../reading/object-source.ts";
import type { Document } from "../text/documents.ts";
import { type Fields, valueAt } from "../text/value.ts";
import type { Component } from "./helm-components.ts";
import { workloadsOf } from "./helm-values.ts";
import { isPartial } from "./incomplete.ts";
import { applyKustomization, isKustomization } from "./kustomization.ts";
import { complete, takeStrays } from "./partial-workload.ts";
import type { JsonPatch, PatchContext } from "./patches.ts";
import { applyLoneJsonPatch, applyStrategicPatches, assumeBase } from "./patches.ts";

interface Fragment {
  candidate: Candidate;
  guessed?: boolean;
}

export interface Pieces {
  fragments: Fragment[];
  values: { components: Component[]; source: ObjectSource }[];
  jsonPatches: JsonPatch[];
  /** The lines after a cut that left a gap in the indentation, with the object that they go on with. */
  laterRuns: { candidate: Candidate; document: Document }[];
}

interface Found {
  candidates: Candidate[];
  foreign: Foreign[];
  problems: LocatedProblem[];
}

function namer(candidates: readonly Candidate[]): (wanted: string) => string {
  let taken: Set<unknown> | undefined;
  return (wanted) => {
    taken ??= new Set(
      candidates.filter(({ value }) => value.spec).map(({ value }) => valueAt(value, ["metadata", "name"])),
    );
    let name = wanted;
    for (let count = taken.size > 50 ? taken.size : 2; taken.has(name); count++) name = `${wanted}-v${count}`;
    taken.add(name);
    return name;
  };
}

function completeFragment({ candidate, guessed }: Fragment, { problems, freeName }: PatchContext): void {
  const { source } = candidate;
  candidate.value = assumeAround(candidate.value, annotationOf(candidate.value, "Deployment")?.affinity, freeName);
  if (source.document.elided) complete(candidate, freeName);
  const message = `This is a fragment, so a Deployment is assumed around it: ${describeAssumed(candidate.value)}.`;
  problems.push(noteAt(source, "info", "assumed-deployment", message));
  const doubt =
    "Nothing here says whether this attracts or repels, so podAntiAffinity is assumed. Write the keys above it to choose.";
  if (guessed) problems.push(noteAt(source, "warning", "assumed-anti-affinity", doubt));
}

function joinSnippets({ laterRuns }: Pieces, context: PatchContext): void {
  const snippets = context.candidates.filter(({ source }) => source.document.elided);
  for (const snippet of snippets) {
    const { mount = [] } = snippet.source;
    if (mount.length < 3) takeStrays(snippet, snippet.value, snippet.source, mount);
  }
  for (const { candidate, document } of laterRuns) {
    const source = { document, path: [] };
    const message = "The keys that lead to these lines were cut, and they hold no rule of a pod, so they are left out.";
    if (!takeStrays(candidate, document.value, source))
      context.problems.push(noteAt(source, "warning", "lines-left-out", message));
  }
  for (const snippet of snippets)
    if (!snippet.source.mount && isPartial(snippet)) assumeBase(snippet, "Lines were cut from this", context);
}

function finder(imported: (() => readonly KubeObject[]) | undefined): PatchContext["imported"] {
  return (kind: Kind, name: string) =>
    (imported?.() ?? []).filter(
      (object) => kindOf(object) === kind && valueAt(object, ["metadata", "name"]) === name,
    ) as unknown as Fields[];
}

export function joinPieces(
  pieces: Pieces,
  { candidates, foreign, problems }: Found,
  imported?: () => readonly KubeObject[],
): void {
  const context: PatchContext = { candidates, problems, imported: finder(imported), freeName: namer(candidates) };
  joinSnippets(pieces, context);
  for (const fragment of pieces.fragments) completeFragment(fragment, context);
  for (const { components, source } of pieces.values) {
    const place = candidates.findIndex((other) => other.source.document.start > source.document.start);
    candidates.splice(
      place < 0 ? candidates.length : place,
      0,
      ...workloadsOf(components, source, context.freeName, problems),
    );
  }
  applyStrategicPatches(context);
  for (const patch of pieces.jsonPatches) applyLoneJsonPatch(patch, context);
  for (const kustomization of foreign.filter(isKustomization)) {
    applyKustomization(kustomization, context);
    foreign.splice(foreign.indexOf(kustomization), 1);
  }
}
