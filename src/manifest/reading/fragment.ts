// A piece of a workload, and the Deployment that is assumed around it.

import type { Path } from "../../model/field.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import { LEGACY_AFFINITY } from "../schema/annotations.ts";
import { DNS_LABEL, LABEL_KEY, LABEL_VALUE } from "../schema/formats.ts";
import { podSpec, STAND_IN_CONTAINER } from "../schema/pod.ts";
import { type Fields, isFields, valueAt, withValueAt } from "../text/value.ts";
import { nearest } from "../validate/nearest.ts";
import { POD, TEMPLATE } from "./candidate.ts";

const AFFINITY = [...POD, "affinity"];
const ASSUMED_REPLICAS = 3;

export interface Mount {
  path: Path;
  /** A pod term by itself does not say whether it attracts or repels. */
  guessed?: boolean;
}

function has(value: unknown, ...names: string[]): boolean {
  return isFields(value) && Object.keys(value).some((key) => nearest(key, names));
}

function mountOfItem(item: unknown): Mount | undefined {
  const anti = [...AFFINITY, "podAntiAffinity"];
  if (has(item, "maxSkew")) return { path: [...POD, "topologySpreadConstraints"] };
  if (has(item, "preference")) return { path: [...AFFINITY, "nodeAffinity", PREFERRED] };
  if (has(item, "matchExpressions", "matchFields"))
    return { path: [...AFFINITY, "nodeAffinity", REQUIRED, "nodeSelectorTerms"] };
  if (has(item, "podAffinityTerm", "weight")) return { path: [...anti, PREFERRED], guessed: true };
  if (has(item, "labelSelector", "topologyKey")) return { path: [...anti, REQUIRED], guessed: true };
  return has(item, "effect", "tolerationSeconds") ? { path: [...POD, "tolerations"] } : undefined;
}

/** Where the value would stand in a Deployment; undefined if it is no part of one. */
export function mountOf(value: unknown): Mount | undefined {
  if (Array.isArray(value)) return mountOfItem(value[0]);
  if (!isFields(value)) return undefined;
  const workloadFields = ["template", "replicas", "selector", "strategy"];
  const isAmong = (fields: unknown, names: string[]): boolean =>
    isFields(fields) && names.some((name) => name in fields);
  if (isAmong(value.spec, workloadFields)) return { path: [] };
  if (isAmong(value, workloadFields)) return { path: ["spec"] };
  if (isAmong(value, ["spec", "metadata"])) return { path: TEMPLATE };
  if (isAmong(value, ["annotations"])) return { path: [...TEMPLATE, "metadata"] };
  if (isAmong(value, [LEGACY_AFFINITY])) return { path: [...TEMPLATE, "metadata", "annotations"] };
  if (isAmong(value, [...podSpec.fields.keys()])) return { path: POD };
  if (has(value, "nodeAffinity", "podAffinity", "podAntiAffinity")) return { path: AFFINITY };
  if (isAmong(value, ["nodeSelectorTerms"])) return { path: [...AFFINITY, "nodeAffinity", REQUIRED] };
  if (has(value, REQUIRED, PREFERRED)) {
    const aboutNodes = /"(nodeSelectorTerms|preference)":/.test(JSON.stringify(value));
    return { path: [...AFFINITY, aboutNodes ? "nodeAffinity" : "podAntiAffinity"], guessed: !aboutNodes };
  }
  const item = mountOfItem(value);
  if (item) return { ...item, path: [...item.path, 0] };
  return has(value, ...podSpec.fields.keys()) ? { path: POD } : undefined;
}

/** Everything with a pod selector, also within the old annotation. A term that attracts may name another app, so it comes last. */
function termsIn(value: unknown): Fields[] {
  if (typeof value !== "object" || value === null) return [];
  if (isFields(value) && isFields(value.labelSelector)) return [value];
  const { podAffinity, ...others } = value as Fields;
  const own = Object.values(others).flatMap(termsIn);
  return [...own, ...termsIn(podAffinity)];
}

function ownTerm(value: unknown, others: readonly string[]): Fields | undefined {
  const attracting = new Set(termsIn(valueAt(value, [...AFFINITY, "podAffinity"])));
  const namesAnother = ({ labelSelector }: Fields): boolean =>
    Object.values(labelsFor(labelSelector)).some((label) => others.includes(label));
  const terms = termsIn(value).filter((term) => !namesAnother(term));
  return terms.find((term) => !attracting.has(term)) ?? terms[0];
}

/** Labels that the selector matches. */
export function labelsFor(selector: unknown): Record<string, string> {
  const { matchLabels, matchExpressions } = isFields(selector) ? selector : ({} as Fields);
  const pairs: [unknown, unknown][] = isFields(matchLabels) ? Object.entries(matchLabels) : [];
  for (const each of Array.isArray(matchExpressions) ? matchExpressions.filter(isFields) : []) {
    if (each.operator === "In") pairs.push([each.key, valueAt(each, ["values", 0])]);
    if (each.operator === "Exists") pairs.unshift([each.key, "app"]);
  }
  // What is invalid is reported where it is written, and only there.
  const isLabel = (pair: [unknown, unknown]): pair is [string, string] =>
    typeof pair[0] === "string" && typeof pair[1] === "string" && LABEL_KEY.test(pair[0]) && LABEL_VALUE.test(pair[1]);
  return Object.fromEntries(pairs.filter(isLabel));
}

function asName(value: unknown): string | undefined {
  return typeof value === "string" && DNS_LABEL.test(value) ? value : undefined;
}

/**
 * Fills in what a Deployment needs and the fragment lacks. `affinity` is the old annotation's, and `freeName` keeps
 * two fragments apart. `others` are the names of a chart's other components, and `extraLabels` its podLabels.
 */
export function assumeAround(
  placed: unknown,
  affinity: unknown,
  freeName: (name: string) => string,
  { others = [], extraLabels }: { others?: readonly string[]; extraLabels?: unknown } = {},
): Fields {
  const term = ownTerm(placed, others) ?? ownTerm(affinity, others);
  const selectors = [
    { matchLabels: valueAt(placed, [...TEMPLATE, "metadata", "labels"]) },
    valueAt(placed, ["spec", "selector"]),
    term?.labelSelector,
  ];
  const labels = selectors.map(labelsFor).find((found) => Object.keys(found).length > 0);
  const name =
    asName(valueAt(placed, ["metadata", "name"])) ??
    freeName(asName(labels?.app) ?? Object.values(labels ?? {}).find(asName) ?? "app");
  const namespace = asName(valueAt(placed, [...TEMPLATE, "metadata", "namespace"]) ?? valueAt(term, ["namespaces", 0]));
  const matchLabels = { ...(labels ?? { app: name }), ...labelsFor({ matchLabels: extraLabels }) };
  const assumed = {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name, ...(namespace && { namespace }) },
    spec: {
      replicas: ASSUMED_REPLICAS,
      selector: { matchLabels },
      template: { metadata: { labels: matchLabels }, spec: {} },
    },
  };
  const whole = overlay(assumed, placed) as Fields;
  const pod = valueAt(whole, POD);
  if (!isFields(pod) || pod.containers != null) return whole;
  return withValueAt(whole, [...POD, "containers"], [STAND_IN_CONTAINER]) as Fields;
}

/** As `web, with 3 replicas labelled app=web`. The workload has not been validated. */
export function describeAssumed(workload: Fields): string {
  const at = (...path: Path): unknown => valueAt(workload, path);
  const words = (value: unknown): string => (typeof value === "object" ? "…" : String(value));
  const labels = Object.entries(at(...TEMPLATE, "metadata", "labels") ?? {}).map(
    ([key, value]) => `${key}=${words(value)}`,
  );
  const namespace = at("metadata", "namespace") ? ` in namespace ${words(at("metadata", "namespace"))}` : "";
  const replicas = at("spec", "replicas");
  const pods = replicas === undefined ? "pods" : `${words(replicas)} replica${replicas === 1 ? "" : "s"}`;
  const labelled = labels.length > 0 ? `, with ${pods} labelled ${labels.join(", ")}` : "";
  return `${words(at("metadata", "name"))}${namespace}${labelled}`;
}

function overlay(assumed: unknown, written: unknown): unknown {
  if (!isFields(assumed) || !isFields(written)) return written ?? assumed;
  const merged = Object.keys(assumed).map((key) => {
    const isWhole = key === "selector" || key === "labels";
    return [key, isWhole ? (written[key] ?? assumed[key]) : overlay(assumed[key], written[key])];
  });
  return { ...assumed, ...written, ...Object.fromEntries(merged) };
}
