import { isError } from "../model/diagnostic.ts";
import type { FieldRef, ObjectId } from "../model/field.ts";
import { isResourceKind } from "../model/kinds.ts";
import { type KubeObject, kindOf } from "../model/objects.ts";
import { listOf } from "../model/phrase.ts";
import { editableAs, linksTo, provenanceOf } from "../model/provenance.ts";
import type { Resource } from "../model/resource.ts";
import { type Dump, isFromCluster, problemsOf, readDump } from "./dumps/dump.ts";
import { missingNamespaces, overStored } from "./dumps/edited.ts";
import { withAssumedNeighbours } from "./intake/assumed-neighbours.ts";
import { nodesNamedByPods } from "./intake/assumed-nodes.ts";
import type { Location, Manifest } from "./manifest.ts";
import { validated } from "./operators/declared.ts";
import { type Expanded, expand } from "./operators/expand.ts";
import { type Candidate, candidateId, isDeletion, type LocatedProblem } from "./reading/candidate.ts";
import { DEFAULT_POOL, givesNodes } from "./reading/default-cluster.ts";
import { diagnose } from "./reading/diagnose.ts";
import { gather } from "./reading/gather.ts";
import { type FoundSyntax, find } from "./reading/object-source.ts";
import { bearingOnPods, notesOnForeign } from "./reading/unread-kinds.ts";
import type { Problem } from "./schema/schema.ts";
import { parseDocuments } from "./text/documents.ts";
import { positionsIn, type Span } from "./text/lines.ts";

export interface ReadOptions {
  /** An imported cluster, as `importDump` gives it. The text overrides it. */
  dump?: string;
  /** For objects of the text that name none. */
  namespace?: string;
}

function replacing(earlier: Candidate, id: ObjectId): Problem {
  const about = { code: "duplicate-object", path: id.includes("/") ? ["metadata", "name"] : ["kind"] };
  return isFromCluster(earlier)
    ? { ...about, severity: "info", message: `This takes the place of the cluster's ${id}.` }
    : { ...about, severity: "warning", message: `${id} is written twice. This one replaces the one above.` };
}

interface Layered {
  objects: KubeObject[];
  written: Map<ObjectId, Candidate>;
  /** The objects of the text that came from a cluster, as they came. */
  stored: Map<ObjectId, KubeObject>;
  /** The cluster's own version of each object that the text replaces. */
  replaced: Map<ObjectId, KubeObject>;
}

function objectOf({ value }: Candidate): KubeObject {
  return value as unknown as KubeObject;
}

/** Lays the valid candidates over the dump. One that replaces another takes its place in the order. */
function layer(dump: Dump, candidates: readonly Candidate[], problems: LocatedProblem[]): Layered {
  const written = new Map<ObjectId, Candidate>();
  const stored = new Map<ObjectId, KubeObject>();
  const replaced = new Map<ObjectId, KubeObject>();
  for (const candidate of candidates) {
    const { source } = candidate;
    const id = candidateId(candidate);
    if (id === undefined || !isDeletion(candidate)) {
      const overridesDump = id !== undefined && dump.indexOf.has(id) && candidate.kind === "Pod";
      const found = problemsOf(candidate, overridesDump || undefined);
      for (const problem of found) problems.push({ source, problem });
      if (id === undefined || found.some(isError)) continue;
    }
    const earlier = written.get(id);
    if (earlier && !isDeletion(candidate)) problems.push({ source, problem: replacing(earlier, id) });
    written.set(id, candidate);
    if (!stored.has(id) && isFromCluster(candidate) && !isDeletion(candidate)) stored.set(id, objectOf(candidate));
  }
  const objects: (KubeObject | undefined)[] = [...dump.objects];
  for (const [id, candidate] of written) {
    const at = dump.indexOf.get(id) ?? objects.length;
    const [object, under] = [objectOf(candidate), dump.objects[at] ?? stored.get(id)];
    if (under && under !== object) replaced.set(id, under);
    if (isDeletion(candidate)) objects[at] = undefined;
    else objects[at] = under && under !== object ? overStored(under, object) : object;
  }
  return { objects: objects.filter((object) => object !== undefined), written, stored, replaced };
}

export function readManifest(text: string, options: ReadOptions = {}): Manifest {
  const { documents, remarks } = parseDocuments(text);
  const { candidates, declared, foreign, problems, historic } = gather(documents, {
    ...options,
    imported: () => readDump(options.dump).objects,
  });
  const dump = readDump(options.dump, historic);
  const { objects: listed, written, stored, replaced } = layer(dump, candidates, problems);
  problems.push(...missingNamespaces(written.values(), () => [...dump.objects, ...stored.values()]));
  const fragments = [...written.values()].filter(({ source }) => source.mount ?? source.readOnly);
  const ofDeclaredKinds = validated(declared, problems);
  for (const [id, candidate] of ofDeclaredKinds) written.set(id, candidate);
  const managed = [...ofDeclaredKinds.values()].map(({ value, operator }) => ({
    resource: value as unknown as Resource<string>,
    operator,
  }));
  const given = fragments.length > 0 ? withAssumedNeighbours(listed, fragments, problems) : listed;
  const hasOperators = managed.length > 0 || given.some((object) => isResourceKind(kindOf(object)));
  const { objects, made, notModelled }: Expanded = hasOperators
    ? expand(given, managed, replaced)
    : { objects: given, made: new Map(), notModelled: [] };

  const top = { start: 0, end: 0 };
  for (const { message, field } of notModelled) {
    const [source, said] = [
      written.get(field.object)?.source,
      { severity: "warning", code: "not-modelled", message } as const,
    ];
    if (source) problems.push({ source, problem: { ...said, path: field.path } });
    else remarks.push({ ...said, ...top });
  }
  if (dump.fault) {
    const message = `The imported cluster cannot be read, so import it again. ${dump.fault}`;
    remarks.push({ severity: "error", code: "dump", message, ...top });
  }
  if (!dump.objects.some(givesNodes) && !candidates.some(givesNodes)) {
    const named = nodesNamedByPods(objects);
    objects.unshift(DEFAULT_POOL, ...named);
    if (named.length > 0) {
      const names = listOf(named.map(({ metadata }) => metadata.name));
      const message = `Pods run on ${names}, which ${named.length === 1 ? "is" : "are"} not listed, so size, zone and labels are assumed. Add the nodes: kubectl get nodes -o yaml.`;
      remarks.push({ severity: "info", code: "assumed-nodes", message, ...top });
    }
    const message = "No nodes are listed, so six are assumed: 4 CPU and 16Gi each, in three zones.";
    if (!remarks.some(isError)) remarks.push({ severity: "info", code: "assumed-cluster", message, ...top });
  }

  const positionOf = positionsIn(text);
  function locationOf({ start, end }: Span): Location {
    const last = positionOf(end);
    return { start, end, ...positionOf(start), endLine: last.line, endColumn: last.column };
  }
  /** A field of what an operator makes stands in its resource. */
  function asWritten(field: FieldRef): FieldRef {
    const object = made.get(field.object);
    const resource = object && provenanceOf(object).madeBy?.resource;
    if (!resource) return field;
    const link = linksTo(object, field.path).at(-1);
    const inResource = editableAs(object, field.path) ?? link?.field ?? { object: resource, path: [] };
    return written.has(inResource.object) ? inResource : field;
  }
  function found(field: FieldRef): FoundSyntax | undefined {
    const { object, path } = asWritten(field);
    const source = written.get(object)?.source;
    return source && find(source, path);
  }
  return {
    text,
    objects,
    diagnostics: diagnose(remarks, [...problems, ...notesOnForeign(foreign)], locationOf),
    unread: bearingOnPods(foreign).map(({ kind, key, may, source, value }) => {
      const span = find(source, ["kind"])?.field;
      return { kind, key, may, value, line: span && positionOf(span.start).line };
    }),
    locate(field: FieldRef): Location | undefined {
      const span = found(field)?.field;
      return span && locationOf(span);
    },
    isInText: (object: ObjectId): boolean =>
      written.has(asWritten({ object, path: ["spec", "template"] }).object) ||
      written.has(asWritten({ object, path: [] }).object),
    isWritten: (field: FieldRef): boolean => found(field)?.exact ?? false,
  };
}
