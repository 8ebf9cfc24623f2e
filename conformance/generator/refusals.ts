// A namespace's rules and a few pods, many of which the API server refuses.
import { POD_SECURITY_LEVEL } from "../../src/model/admission.ts";
import { type Dice, present } from "./dice.ts";

function sizes(dice: Dice, cpus: string[], memories: string[], odds = 0.75): object {
  return { cpu: dice.maybe(odds, () => dice.pick(...cpus)), memory: dice.maybe(odds, () => dice.pick(...memories)) };
}

function containerContext(dice: Dice): object {
  const rarely = <Value>(...values: Value[]): Value | undefined => dice.maybe(0.04, () => dice.pick(...values));
  const privileged = rarely(true);
  return {
    privileged,
    allowPrivilegeEscalation: privileged ? undefined : dice.maybe(0.95, () => dice.chance(0.03)),
    runAsNonRoot: rarely(true, false),
    runAsUser: rarely(0, 1000),
    capabilities: {
      drop: dice.maybe(0.95, () => ["ALL"]),
      add: rarely(["NET_BIND_SERVICE"], ["CHOWN"], ["NET_ADMIN"]),
    },
    seccompProfile: rarely({ type: "Unconfined" }, { type: "RuntimeDefault" }),
    appArmorProfile: rarely({ type: "Unconfined" }, { type: "RuntimeDefault" }),
    seLinuxOptions: rarely<object>(
      { type: "spc_t" },
      { type: "container_engine_t" },
      { user: "root" },
      { level: "s0" },
    ),
  };
}

function container(dice: Dice, name: string): object {
  return {
    name,
    image: "app",
    resources: {
      requests: sizes(dice, ["100m", "250m", "500m"], ["64Mi", "256Mi", "512Mi"], 0.85),
      limits: sizes(dice, ["500m", "1", "2"], ["512Mi", "1Gi"]),
    },
    ports: dice.maybe(0.03, () => [{ containerPort: 80, hostPort: 8000 + name.length }]),
    readinessProbe:
      name === "app" ? dice.maybe(0.05, () => ({ tcpSocket: { port: 80, host: dice.pick("", "db") } })) : undefined,
    securityContext: containerContext(dice),
  };
}

function pod(dice: Dice, namespace: string, index: number): object {
  const sysctl = ["ip_local_reserved_ports", "tcp_keepalive_time", "tcp_rmem", "tcp_syncookies", "ip_forward"];
  const volume = [
    { emptyDir: {} },
    { hostPath: { path: "/" } },
    { nfs: { server: "a", path: "/" } },
    { secret: { secretName: "a" } },
  ];
  const term = { topologyKey: "zone", labelSelector: {}, namespaces: dice.pick([], ["other"]) };
  const spec = {
    containers: [container(dice, "app")],
    initContainers: dice.maybe(0.3, () => [
      { ...container(dice, "helper"), restartPolicy: dice.maybe(0.5, () => "Always") },
    ]),
    hostPID: dice.maybe(0.03, () => true),
    activeDeadlineSeconds: dice.maybe(0.2, () => 60),
    priorityClassName: dice.maybe(0.2, () => dice.pick("system-node-critical", "system-cluster-critical")),
    affinity: dice.maybe(0.2, () => ({ podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } })),
    volumes: dice.maybe(0.2, () => [{ name: "data", ...dice.pick(...volume) }]),
    securityContext: {
      runAsNonRoot: dice.maybe(0.95, () => true),
      seccompProfile: dice.maybe(0.95, () => ({ type: "RuntimeDefault" })),
      sysctls: dice.maybe(0.1, () => [{ name: `net.ipv4.${dice.pick(...sysctl)}`, value: "1" }]),
    },
  };
  return { apiVersion: "v1", kind: "Pod", metadata: { name: `pod-${index}`, namespace }, spec };
}

function limitRange(dice: Dice): object {
  const bounds = {
    min: sizes(dice, ["100m", "200m"], ["64Mi", "128Mi"], 0.2),
    max: sizes(dice, ["1", "2"], ["1Gi"], 0.3),
    maxLimitRequestRatio: sizes(dice, ["5", "10"], ["8"], 0.15),
  };
  const defaults = { default: sizes(dice, ["400m", "1"], ["256Mi", "1Gi"], 0.5) };
  return { limits: [dice.chance(0.7) ? { type: "Container", ...bounds, ...defaults } : { type: "Pod", ...bounds }] };
}

function quota(dice: Dice): object {
  const entries = {
    pods: "4",
    "count/pods": "5",
    cpu: "2",
    "requests.memory": "2Gi",
    "limits.cpu": "5",
    "limits.memory": "4Gi",
  };
  const scope = dice.maybe(0.5, () =>
    dice.pick(
      ...["Terminating", "NotTerminating", "NotBestEffort", "CrossNamespacePodAffinity"].map((scopeName) => ({
        scopeName,
        operator: "Exists",
      })),
      ...["In", "NotIn"].map((operator) => ({
        scopeName: "PriorityClass",
        operator,
        values: ["system-node-critical"],
      })),
      { scopeName: "PriorityClass", operator: dice.pick("Exists", "DoesNotExist") },
    ),
  );
  const hard = Object.fromEntries(dice.some(1, 3, Object.entries(entries)));
  return { hard, scopeSelector: scope && { matchExpressions: [scope] } };
}

/** The Namespace comes first, and the pods last. */
export function refusalObjects(dice: Dice, namespace: string): object[] {
  const labels = dice.maybe(0.6, () => ({
    [POD_SECURITY_LEVEL]: dice.pick("baseline", "restricted"),
    [`${POD_SECURITY_LEVEL}-version`]: dice.pick("latest", "latest", `v1.${dice.int(18, 34)}`),
  }));
  const named = (kind: string, spec: object): object => ({
    apiVersion: "v1",
    kind,
    metadata: { name: "rules", namespace },
    spec,
  });
  return present(
    { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace, labels } },
    dice.maybe(0.4, () => named("LimitRange", limitRange(dice))),
    dice.maybe(0.5, () => named("ResourceQuota", quota(dice))),
    ...dice.times(8, 8, (index) => pod(dice, namespace, index)),
  );
}
