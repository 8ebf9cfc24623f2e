// Follows staging/src/k8s.io/pod-security-admission/policy
// The Pod Security Standards, each control from the release that brought it.
import {
  type AdmissionRefusal,
  namesHost,
  POD_SECURITY_LEVEL,
  type SecurityContext,
  type WrittenPodSpec,
} from "../../model/admission.ts";
import { fieldOf } from "../../model/field.ts";
import type { Namespace } from "../../model/objects.ts";
import type { Labels } from "../../model/pod.ts";

interface Subject {
  spec: WrittenPodSpec;
  annotations: Labels;
  /** The minor release whose standard holds. */
  minor: number;
  pod: SecurityContext;
  /** One for each container, init containers included. */
  own: SecurityContext[];
  all: SecurityContext[];
}

/** What it forbids, and whether the pod has that. */
type Control = readonly [string, (subject: Subject) => boolean];

const words = (text: string): string[] => text.split(/\s+/);

const DEFAULT_CAPABILITIES = words(`AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP
  SETGID SETPCAP SETUID SYS_CHROOT`);
const CONTAINER_TYPES = ["", "container_t", "container_init_t", "container_kvm_t"];
const PLAIN_VOLUMES = words(
  "name configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret",
);
const PROFILES = ["RuntimeDefault", "Localhost"];
const APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/";

const SAFE_SYSCTLS: readonly (readonly [since: number, names: string[]])[] = [
  [0, ["kernel.shm_rmid_forced"]],
  [0, ipv4("ip_local_port_range tcp_syncookies ping_group_range ip_unprivileged_port_start")],
  [27, ipv4("ip_local_reserved_ports")],
  [29, ipv4("tcp_keepalive_time tcp_fin_timeout tcp_keepalive_intvl tcp_keepalive_probes")],
  [32, ipv4("tcp_rmem tcp_wmem")],
];

function ipv4(names: string): string[] {
  return words(names).map((name) => `net.ipv4.${name}`);
}

function isUnconfined(profile: { type?: string } | undefined): boolean {
  return profile !== undefined && !PROFILES.includes(profile.type ?? "");
}

function adds({ own }: Subject, allowed: readonly string[]): boolean {
  return own.some(({ capabilities }) => capabilities?.add?.some((name) => !allowed.includes(name)));
}

function isLinux({ spec, minor }: Subject): boolean {
  return minor < 25 || spec.os?.name !== "windows";
}

/** From 1.35 a pod in a user namespace of its own may be root there. */
function isHostUser({ spec, minor }: Subject): boolean {
  return minor < 35 || spec.hostUsers !== false;
}

function setsProcMount({ own }: Subject): boolean {
  return own.some(({ procMount = "Default" }) => procMount !== "Default");
}

const BASELINE: readonly Control[] = [
  ["privileged containers", ({ own }) => own.some(({ privileged }) => privileged)],
  ["host namespaces", ({ spec }) => Boolean(spec.hostNetwork || spec.hostPID || spec.hostIPC)],
  ["hostPath volumes", ({ spec }) => spec.volumes?.some(({ hostPath }) => hostPath) ?? false],
  [
    "host ports",
    ({ spec: { containers, initContainers = [] } }) =>
      [...containers, ...initContainers].some(({ ports }) => ports?.some(({ hostPort }) => hostPort)),
  ],
  ["added capabilities", (subject) => adds(subject, DEFAULT_CAPABILITIES)],
  [
    "probes and hooks that name a host",
    ({ spec: { containers, initContainers = [] }, minor }) =>
      minor >= 34 &&
      [...containers, ...initContainers].some(({ livenessProbe, readinessProbe, startupProbe, lifecycle }) =>
        [livenessProbe, readinessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop].some(namesHost),
      ),
  ],
  ["host processes", ({ all }) => all.some(({ windowsOptions }) => windowsOptions?.hostProcess)],
  ["an unmasked procMount", (subject) => isHostUser(subject) && setsProcMount(subject)],
  [
    "an unconfined seccompProfile",
    ({ all, minor }) => minor >= 19 && all.some((one) => isUnconfined(one.seccompProfile)),
  ],
  [
    "an unconfined AppArmor profile",
    ({ all, annotations }) =>
      all.some(({ appArmorProfile }) => isUnconfined(appArmorProfile)) ||
      Object.entries(annotations).some(
        ([key, value]) => key.startsWith(APP_ARMOR) && !/^(runtime\/default|localhost\/.*|)$/.test(value),
      ),
  ],
  [
    "custom seLinuxOptions",
    ({ all, minor }) =>
      all.some(
        ({ seLinuxOptions: { type = "", user, role } = {} }) =>
          user || role || !(CONTAINER_TYPES.includes(type) || (type === "container_engine_t" && minor >= 31)),
      ),
  ],
  [
    "unsafe sysctls",
    ({ pod: { sysctls = [] }, minor }) =>
      sysctls.some(({ name = "" }) => !SAFE_SYSCTLS.some(([since, names]) => minor >= since && names.includes(name))),
  ],
];

const RESTRICTED: readonly Control[] = [
  ...BASELINE,
  ["an unmasked procMount", setsProcMount],
  [
    "a container without allowPrivilegeEscalation: false",
    (subject) =>
      subject.minor >= 8 && isLinux(subject) && subject.own.some((one) => one.allowPrivilegeEscalation !== false),
  ],
  [
    "a container that does not drop ALL capabilities",
    (subject) =>
      subject.minor >= 22 && isLinux(subject) && subject.own.some((one) => !one.capabilities?.drop?.includes("ALL")),
  ],
  ["added capabilities", (subject) => subject.minor >= 22 && isLinux(subject) && adds(subject, ["NET_BIND_SERVICE"])],
  [
    "a container without runAsNonRoot: true",
    (subject) =>
      isHostUser(subject) &&
      (subject.pod.runAsNonRoot === false ||
        subject.own.some((one) => !(one.runAsNonRoot ?? subject.pod.runAsNonRoot))),
  ],
  [
    "runAsUser: 0",
    (subject) => subject.minor >= 23 && isHostUser(subject) && subject.all.some(({ runAsUser }) => runAsUser === 0),
  ],
  [
    "a container without a seccompProfile",
    (subject) =>
      subject.minor >= 19 &&
      isLinux(subject) &&
      subject.own.some((one) => !(one.seccompProfile ?? subject.pod.seccompProfile)),
  ],
  [
    "inline disks and shares",
    ({ spec: { volumes = [] } }) =>
      volumes.some((volume) => Object.keys(volume).some((key) => key !== "hostPath" && !PLAIN_VOLUMES.includes(key))),
  ],
];

/** Undefined where the namespace admits any pod. A level that is misspelt counts as the strictest. */
export function enforcedLevel({ metadata }: Namespace): "baseline" | "restricted" | undefined {
  const level = metadata.labels?.[POD_SECURITY_LEVEL] ?? "privileged";
  if (level === "privileged") return undefined;
  return level === "baseline" ? level : "restricted";
}

export function securityRefusal(
  namespace: Namespace,
  spec: WrittenPodSpec,
  annotations: Labels,
  clusterMinor: number,
): AdmissionRefusal | undefined {
  const level = enforcedLevel(namespace);
  if (!level) return undefined;
  const { name, labels } = namespace.metadata;
  const pinned = /^v1\.(\d+)$/.exec(labels?.[`${POD_SECURITY_LEVEL}-version`] ?? "")?.[1];
  const minor = Math.min(clusterMinor, Number(pinned ?? clusterMinor));
  const pod = spec.securityContext ?? {};
  const own = [...spec.containers, ...(spec.initContainers ?? [])].map(({ securityContext = {} }) => securityContext);
  const subject = { spec, annotations, minor, pod, own, all: [pod, ...own] };
  const broken = (level === "baseline" ? BASELINE : RESTRICTED).filter(([, isBroken]) => isBroken(subject));
  if (broken.length === 0) return undefined;
  const violations = [...new Set(broken.map(([what]) => what))];
  const field = fieldOf(namespace, "metadata", "labels", POD_SECURITY_LEVEL);
  return { by: "pod-security", name, field, level, violations };
}
