// What Kubernetes once accepted: removed apiVersions, and affinity as an annotation.
import type { Path } from "../../model/field.ts";
import { KINDS } from "../../model/kinds.ts";
import { isWorkloadKind, type Kind } from "../../model/objects.ts";
import { PREFERRED } from "../../model/well-known.ts";
import type { Problem, Rewrite } from "../schema/schema.ts";
import { remarksOnJson } from "../text/json.ts";
import { type Fields, isFields, valueAt, withValueAt } from "../text/value.ts";
import { annotationPath, type ObjectSource } from "./object-source.ts";

/** The defaults of a removed version that today's lacks, as the changes that spell them out. */
export function oldDefaults(object: Fields, kind: Kind): { set: Path; value: unknown }[] {
  const at = (...path: Path): unknown => valueAt(object, ["spec", ...path]);
  const defaults: [Path, unknown][] = [];
  const isFirstBeta = String(object.apiVersion).endsWith("/v1beta1");
  if (!isFirstBeta || !isFields(at())) return [];
  const matchLabels = at("template", "metadata", "labels");
  if (kind !== "Job" && isFields(matchLabels)) defaults.push([["selector"], { matchLabels }]);
  if (kind === "DaemonSet" || kind === "StatefulSet") defaults.push([["updateStrategy", "type"], "OnDelete"]);
  if (kind === "Deployment" && object.apiVersion === "extensions/v1beta1" && at("strategy", "type") !== "Recreate")
    for (const pace of ["maxSurge", "maxUnavailable"]) defaults.push([["strategy", "rollingUpdate", pace], 1]);
  const changes = defaults
    .filter(([path]) => at(...path) == null && path.every((_, depth) => isFields(at(...path.slice(0, depth)) ?? {})))
    .map(([path, value]) => ({ set: ["spec", ...path], value }));
  // An empty selector used to cover no pod, and now covers them all.
  const coversNone = kind === "PodDisruptionBudget" && JSON.stringify(at("selector")) === "{}";
  return coversNone ? [{ set: ["spec", "selector"], value: null }] : changes;
}

export function removedVersion(object: Fields, kind: Kind, rewrites: readonly Rewrite[]): Problem {
  const { apiVersion } = KINDS[kind];
  return {
    severity: "warning",
    code: "removed-api-version",
    message: `Today's Kubernetes refuses a ${kind} under ${object.apiVersion}. It is read here with the defaults it had then.`,
    path: ["apiVersion"],
    fix: { title: `Update to ${apiVersion}`, rewrites: [{ set: ["apiVersion"], value: apiVersion }, ...rewrites] },
  };
}

export interface Annotation {
  /** The pod or template that has it. */
  pod: Path;
  /** Undefined if it is not a JSON object. */
  affinity?: Fields;
}

/** An empty list of namespaces meant all of them, and a term could leave out its topologyKey. */
function modernised(value: unknown, path: Path): unknown {
  if (Array.isArray(value)) return value.map((item) => modernised(item, path));
  if (!isFields(value)) return value;
  const fields = Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, modernised(child, [...path, key])]),
  );
  if (Array.isArray(fields.namespaces) && fields.namespaces.length === 0) fields.namespaceSelector ??= {};
  if (path.join() === `podAntiAffinity,${PREFERRED},podAffinityTerm`) fields.topologyKey ??= "";
  return fields;
}

export function annotationOf(object: unknown, kind: Kind): Annotation | undefined {
  if (kind !== "Pod" && !isWorkloadKind(kind)) return undefined;
  const pod = kind === "Pod" ? [] : ["spec", "template"];
  const json = valueAt(object, annotationPath(pod));
  if (typeof json !== "string") return undefined;
  try {
    const parsed: unknown = JSON.parse(json);
    const isSound = isFields(parsed) && remarksOnJson(json, parsed).every(({ severity }) => severity !== "error");
    return isSound ? { pod, affinity: modernised(parsed, []) as Fields } : { pod };
  } catch {
    return { pod };
  }
}

function affinityPath({ pod }: Annotation): Path {
  return [...pod, "spec", "affinity"];
}

/** A section that is written as a field wins, as it did while Kubernetes read both. */
function combined(object: Fields, annotation: Annotation): unknown {
  const written = valueAt(object, affinityPath(annotation)) ?? {};
  return isFields(written) ? { ...annotation.affinity, ...written } : written;
}

export function withAnnotationRead(object: Fields, annotation: Annotation): Fields {
  if (!isFields(valueAt(object, [...annotation.pod, "spec"]))) return object;
  return withValueAt(object, affinityPath(annotation), combined(object, annotation)) as Fields;
}

/** The annotation, or all of `annotations` if it is the only one. */
export function annotationToRemove(object: Fields, pod: Path): Path {
  const path = annotationPath(pod);
  return Object.keys(valueAt(object, path.slice(0, -1)) ?? {}).length === 1 ? path.slice(0, -1) : path;
}

/** Rewrites the annotation as `spec.affinity`. */
export function conversion(object: Fields, annotation: Annotation): Rewrite[] {
  const value = combined(object, annotation);
  return [{ set: affinityPath(annotation), value }, { remove: annotationToRemove(object, annotation.pod) }];
}

/** A fragment may be too small to hold `spec.affinity`, and is then replaced by it. */
function conversionIn({ mount = [] }: ObjectSource, object: Fields, annotation: Annotation): Rewrite[] {
  if (!mount.includes("metadata")) return conversion(object, annotation);
  return [{ set: mount, value: { affinity: annotation.affinity } }];
}

export function annotationProblem(
  source: ObjectSource,
  object: Fields,
  annotation: Annotation,
  honoured: boolean,
): Problem {
  const about = { path: annotationPath(annotation.pod), atKey: true };
  if (honoured && !annotation.affinity) {
    const message = "The affinity annotation must hold a JSON object. Look for a missing comma, quote or bracket.";
    return { ...about, severity: "error", code: "invalid", message };
  }
  const fix = annotation.affinity && {
    title: "Rewrite it as spec.affinity",
    rewrites: conversionIn(source, object, annotation),
  };
  const message = honoured
    ? "This annotation is honoured here, as Kubernetes 1.4 and 1.5 honoured it. Today's clusters read only spec.affinity."
    : "This annotation is ignored, as clusters have ignored it since 1.6. Its rules work only as spec.affinity.";
  return { ...about, severity: "warning", code: honoured ? "annotation-honoured" : "annotation-ignored", message, fix };
}
