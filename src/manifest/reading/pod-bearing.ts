// Whether an object of a kind that is not read can bear on pods. In doubt it can: any operator may make them.
import { type Fields, isFields, valueAt, withValueAt } from "../text/value.ts";

export type Bearing = "make" | "change";

/** Kubernetes' own groups. Those of their kinds that make pods are read. */
const BUILT_IN = /^(apps|batch|policy|autoscaling|extensions|)$|^(?!.*\.x-k8s\.io$).*\.k8s\.io$/;

/** Groups whose objects configure something that already runs. */
const SETTINGS_GROUPS = [
  "bitnami.com",
  "cert-manager.io",
  "cilium.io",
  "cloud.google.com",
  "configuration.konghq.com",
  "crd.projectcalico.org",
  "elbv2.k8s.aws",
  "external-secrets.io",
  "gateway.envoyproxy.io",
  "karpenter.azure.com",
  "karpenter.k8s.aws",
  "karpenter.sh",
  "linkerd.io",
  "metallb.io",
  "networking.gke.io",
  "networking.istio.io",
  "projectcontour.io",
  "secrets-store.csi.x-k8s.io",
  "secrets.hashicorp.com",
  "security.istio.io",
  "security.openshift.io",
  "telemetry.istio.io",
  "traefik.containo.us",
  "traefik.io",
];

/** What kinds of any group are called that only describe or permit something. */
const SETTINGS_KINDS =
  /(Monitor|Monitoring|Probe|Scrape|Rules?|Policy|Route|Ingress|Secret|Certificate|Issuer|Class|Role|Binding|Config|Authentication|Dashboard|Datasource|Topic|User|AppProject|Template|Definition)$/;

const POD_FIELDS = ["containers", "affinity", "tolerations", "topologySpreadConstraints", "replicas", "podTemplate"];

function holdsPods(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null || depth === 0) return false;
  if (isFields(value) && POD_FIELDS.some((field) => field in value)) return true;
  return Object.values(value).some((child) => holdsPods(child, depth - 1));
}

function listAt(value: unknown, ...path: string[]): unknown[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}

function catchesNewPods(rule: unknown): boolean {
  const has = (field: string, ...wanted: string[]): boolean =>
    listAt(rule, field).some((entry) => entry === "*" || wanted.some((one) => one === entry));
  return has("apiGroups", "") && has("resources", "pods", "*/*") && has("operations", "CREATE");
}

function changesPods(kind: string, group: string, value: Fields): boolean {
  if (kind === "VerticalPodAutoscaler") return valueAt(value, ["spec", "updatePolicy", "updateMode"]) !== "Off";
  if (group === "kyverno.io")
    return listAt(value, "spec", "rules").some((rule) => /"(v1\/)?Pod"/.test(JSON.stringify(valueAt(rule, ["match"]))));
  if (group !== "admissionregistration.k8s.io") return false;
  const rules = [
    ...listAt(value, "webhooks").flatMap((webhook) => listAt(webhook, "rules")),
    ...listAt(value, "spec", "matchConstraints", "resourceRules"),
  ];
  return rules.some(catchesNewPods);
}

const MAY = ["metadata", "annotations", "affinity-playground/may"];

/** An object whose fields were left out of a link still says that it bears on pods. */
export function standInFor(identity: Fields, may: Bearing): Fields {
  return withValueAt(identity, MAY, may) as Fields;
}

export function bearingOf(value: Fields): Bearing | undefined {
  const said = valueAt(value, MAY);
  if (said === "make" || said === "change") return said;
  const [kind, apiVersion] = [String(value.kind), String(value.apiVersion ?? "")];
  const group = apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
  if (changesPods(kind, group, value)) return "change";
  if (kind === "CustomResourceDefinition" || kind.endsWith("Template") || group === "kyverno.io") return undefined;
  // Most implementations start a proxy for each.
  if (kind === "Gateway" && group === "gateway.networking.k8s.io") return "make";
  if (SETTINGS_GROUPS.some((known) => `.${group}`.endsWith(`.${known}`))) return undefined;
  if (holdsPods(value.spec, 7)) return "make";
  return BUILT_IN.test(group) || SETTINGS_KINDS.test(kind) ? undefined : "make";
}
