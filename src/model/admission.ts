// What the API server's admission reads, and why it refuses a pod.
import type { FieldRef } from "./field.ts";
import type { Container, PodSpec } from "./pod.ts";

/** A pod's or a container's, with the fields that the Pod Security Standards read. */
export interface SecurityContext {
  privileged?: boolean;
  allowPrivilegeEscalation?: boolean;
  runAsNonRoot?: boolean;
  runAsUser?: number;
  procMount?: string;
  capabilities?: { add?: string[]; drop?: string[] };
  seccompProfile?: { type?: string };
  appArmorProfile?: { type?: string };
  seLinuxOptions?: { type?: string; user?: string; role?: string };
  windowsOptions?: { hostProcess?: boolean };
  sysctls?: { name?: string }[];
}

export type Handler = Partial<Record<"httpGet" | "tcpSocket", { host?: string }>>;

export interface WrittenContainer extends Container {
  securityContext?: SecurityContext;
  livenessProbe?: Handler;
  readinessProbe?: Handler;
  startupProbe?: Handler;
  lifecycle?: { postStart?: Handler; preStop?: Handler };
}

export function namesHost(handler: Handler | undefined): boolean {
  return Boolean(handler?.httpGet?.host || handler?.tcpSocket?.host);
}

/** A pod spec as written, with what only admission reads. */
export interface WrittenPodSpec extends PodSpec {
  containers: WrittenContainer[];
  initContainers?: WrittenContainer[];
  securityContext?: SecurityContext;
  hostPID?: boolean;
  hostIPC?: boolean;
  hostUsers?: boolean;
  os?: { name?: string };
  activeDeadlineSeconds?: number;
}

export const POD_SECURITY_LEVEL = "pod-security.kubernetes.io/enforce";

/** The annotations by which a namespace gives its pods a node selector, where the cluster heeds them. */
export const NAMESPACE_SELECTORS = ["scheduler.alpha.kubernetes.io/node-selector", "openshift.io/node-selector"];

/** The resource that a quota's entry counts: `cpu` for `requests.cpu`, and `memory`, for bytes, for storage. */
export function unitOf(entry: string): string {
  return entry.endsWith("requests.storage") ? "memory" : entry.replace(/^(requests|limits)\./, "");
}

export interface QuotaEntry {
  entry: string;
  hard: number;
  used: number;
  asked: number;
}

/** Amounts are in the resource's own unit. `name` is the refusing object's, and `field` the setting that refuses. */
export type AdmissionRefusal = {
  name: string;
  field: FieldRef;
} /** `entries` are all those that a new pod draws on. */ & (
  | ({ by: "quota"; entries: QuotaEntry[] } & QuotaEntry)
  | { by: "quota-unstated"; entries: string[]; container: string }
  | {
      by: "limit-range";
      bound: "min" | "max" | "maxLimitRequestRatio";
      resource: string;
      allowed: number;
      /** Absent where the bound is on the whole pod. */
      container?: string;
      of: "request" | "limit" | "ratio";
      /** Absent where the pod states none. */
      amount?: number;
    }
  | { by: "claim-size"; bound: "min" | "max"; allowed: number; size: number }
  | { by: "default-limit"; resource: string; container: string; limit: number; request: number }
  | { by: "pod-security"; level: string; violations: string[] }
  | { by: "runtime-class"; conflict?: string }
);
