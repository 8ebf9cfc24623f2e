import type { Diagnostic } from "../model/diagnostic.ts";
import { type FieldRef, idOf, type ObjectId, type Path } from "../model/field.ts";
import type { KubeObject } from "../model/objects.ts";
import { API_VERSION, type NodePool } from "../model/scenario.ts";
import type { Location, Manifest } from "./manifest.ts";
import { type Found, find, type Source } from "./source.ts";
import { type Document, parseDocuments } from "./text/documents.ts";
import { positionsIn, type Span } from "./text/lines.ts";
import { isFields } from "./text/value.ts";

export interface ReadOptions {
  /** An imported cluster, as `importDump` gives it. The text overrides it. */
  dump?: string;
}

const KINDS = new Set(
  `Node Pod Deployment ReplicaSet ReplicationController StatefulSet DaemonSet Job Service Namespace PriorityClass
  PodDisruptionBudget PersistentVolume PersistentVolumeClaim StorageClass LimitRange RuntimeClass
  KubeSchedulerConfiguration NodePool Scenario`.split(/\s+/),
);

const DEFAULT_POOL: NodePool = {
  apiVersion: API_VERSION,
  kind: "NodePool",
  metadata: { name: "node" },
  spec: { count: 6, zones: ["a", "b", "c"], node: { allocatable: { cpu: 4, memory: "16Gi", pods: 110 } } },
};

function dropNulls(value: unknown): void {
  if (Array.isArray(value)) value.forEach(dropNulls);
  else if (isFields(value))
    for (const key in value) {
      if (value[key] === null) delete value[key];
      else if (key !== "labels") dropNulls(value[key]);
    }
}

export function readManifest(text: string, { dump = "" }: ReadOptions = {}): Manifest {
  const entries = new Map<ObjectId, { object: KubeObject; source?: Source }>();
  function collect(value: unknown, path: Path, document?: Document, itemKind?: string): void {
    if (!isFields(value)) return;
    const kind = String(value.kind ?? itemKind);
    if (kind.endsWith("List") && Array.isArray(value.items))
      for (const [index, item] of value.items.entries())
        collect(item, [...path, "items", index], document, kind.slice(0, -4));
    if (!KINDS.has(kind)) return;
    value.kind = kind;
    dropNulls(value);
    const object = value as unknown as KubeObject;
    entries.set(idOf(object), { object, source: document && { document, path } });
  }
  for (const document of parseDocuments(dump).documents) collect(document.value, []);
  const { documents, remarks } = parseDocuments(text);
  for (const document of documents) collect(document.value, [], document);

  const objects = [...entries.values()].map(({ object }) => object);
  if (!objects.some(({ kind }) => kind === "Node" || kind === "NodePool")) {
    objects.unshift(DEFAULT_POOL);
    const message = "No nodes are listed, so six are assumed: 4 CPU and 16Gi each, in three zones.";
    remarks.push({ severity: "info", code: "assumed-cluster", message, start: 0, end: 0 });
  }

  const positionOf = positionsIn(text);
  function locationOf({ start, end }: Span): Location {
    const last = positionOf(end);
    return { start, end, ...positionOf(start), endLine: last.line, endColumn: last.column };
  }
  function found({ object, path }: FieldRef): Found | undefined {
    const source = entries.get(object)?.source;
    return source && find(source, path);
  }
  const diagnostics = remarks.map(({ start, end, ...said }): Diagnostic => {
    const { line, column, endLine, endColumn } = locationOf({ start, end });
    return { ...said, line, column, endLine, endColumn };
  });
  return {
    text,
    objects,
    diagnostics,
    locate(field: FieldRef): Location | undefined {
      const span = found(field);
      return span && locationOf(span);
    },
    isWritten: (field: FieldRef): boolean => found(field)?.exact ?? false,
  };
}
