// Tells a chart's values from a piece of a pod, and finds the parts of them that stand for workloads.
import type { Path } from "../../model/field.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import { podSpec } from "../schema/pod.ts";
import { type Fields, isFields } from "../text/value.ts";
import { nearest } from "../validate/nearest.ts";
import { presetsOf } from "./helm-presets.ts";

/** Charts hand these to the pod under the same names. */
export const POD_KEYS = [
  "affinity",
  "topologySpreadConstraints",
  "nodeSelector",
  "tolerations",
  "priorityClassName",
  "schedulerName",
  "runtimeClassName",
];
export const REPLICA_KEYS = ["replicaCount", "replicas"];

/** A key of these means a manifest's own structure, however it is indented. */
const MANIFEST_KEYS = [
  ..."apiVersion metadata spec template containers nodeAffinity podAffinity podAntiAffinity".split(" "),
  ..."labelSelector topologyKey matchLabels matchExpressions nodeSelectorTerms podAffinityTerm maxSkew".split(" "),
  REQUIRED,
  PREFERRED,
];
const POD_FIELDS = [...podSpec.fields.keys(), ...(podSpec.unread === "any" ? [] : podSpec.unread)];
const DEEPEST = 4;

export interface Component {
  path: Path;
  values: Fields;
}

/** Charts list every key, with an empty value for those that are not in use. */
export function isSet(value: unknown): boolean {
  return value != null && value !== "" && (typeof value !== "object" || Object.keys(value).length > 0);
}

function isComponent(values: Fields): boolean {
  const hasReplicas = REPLICA_KEYS.some((key) => typeof values[key] === "number");
  return hasReplicas || POD_KEYS.some((key) => isSet(values[key])) || presetsOf(values, {}).length > 0;
}

function componentsIn(values: Fields, path: Path): Component[] {
  if (values.enabled === false || path.length > DEEPEST) return [];
  const inner = Object.entries(values).flatMap(([key, child]) =>
    isFields(child) && key !== "global" && !POD_FIELDS.includes(key) && !/^(?:autoscaling|hpa|keda)$/.test(key)
      ? componentsIn(child, [...path, key])
      : [],
  );
  return isComponent(values) ? [{ path, values }, ...inner] : inner;
}

/** Empty if the value is not a chart's values, or has no rule or replica count in it. */
export function componentsOf(value: unknown): Component[] {
  if (!isFields(value)) return [];
  const keys = Object.keys(value).filter((key) => typeof value[key] !== "string" || !/ffinity/.test(key));
  if (keys.some((key) => nearest(key, MANIFEST_KEYS) && !nearest(key, POD_KEYS))) return [];
  const isPodField = (key: string): boolean => nearest(key, [...POD_FIELDS, "selector", "strategy"]) !== undefined;
  const hasStringBlock = POD_KEYS.slice(0, 4).some((key) =>
    /:\s/.test(typeof value[key] === "string" ? value[key] : ""),
  );
  const others = Object.keys(value).filter((key) => !isPodField(key));
  const isWorkloadSpec = others.every((key) => key === "replicas") && !POD_KEYS.some((key) => key in value);
  if (!hasStringBlock && (others.length === 0 || isWorkloadSpec)) return [];
  const found = componentsIn(value, []);
  const global = isFields(value.global) && isComponent(value.global);
  return found.length === 0 && global ? [{ path: [], values: value }] : found;
}
