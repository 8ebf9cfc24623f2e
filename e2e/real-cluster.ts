// A made-up shop's cluster as `kubectl get … -o json` prints it, with names and labels as EKS or GKE makes them.
// It has one of each trouble: a Pending pod, a rule that matches nothing, single points of failure, and a budget
// that blocks every drain.

const [HOST, ZONE] = ["kubernetes.io/hostname", "topology.kubernetes.io/zone"];
const DAEMONS = ["kube-proxy", "cni", "csi-node", "node-exporter", "fluent-bit", "node-local-dns"];

const term = (app: string): object => ({ topologyKey: HOST, labelSelector: { matchLabels: { app } } });
const apart = (app: string): object => ({
  affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term(app)] } },
});
const near = (app: string): object => ({
  affinity: {
    podAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 80, podAffinityTerm: term(app) }] },
  },
});

/** Namespace and name, replicas for every twelve nodes, millicores, and the rest of the pod spec. */
const APPS: [string, number, number, object?][] = [
  ["shop/storefront", 9, 500],
  ["shop/checkout", 6, 500, apart("checkout")],
  ["shop/cart", 4, 250, near("reddis")],
  ["shop/catalog", 6, 250],
  ["shop/search", 3, 1000],
  ["shop/image-resizer", 5, 250],
  ["shop/redis", 3, 250, apart("redis")],
  ["payments/gateway", 4, 500],
  ["payments/fraud-check", 3, 750],
  ["payments/ledger", 2, 500],
  ["data/kafka", 3, 1000, apart("kafka")],
  ["data/postgres", 3, 1000, apart("postgres")],
  ["data/order-indexer", 4, 250],
  ["monitoring/prometheus", 2, 1000],
  ["monitoring/grafana", 1, 100],
  ["ingress/ingress-nginx-controller", 3, 250],
  ["kube-system/coredns", 2, 100],
  ["kube-system/metrics-server", 2, 100],
];
const STATEFUL = ["redis", "kafka", "postgres", "prometheus"];

export function realCluster(count = 12, cloud: "eks" | "gke" = "eks"): string {
  let state = 7;
  const random = (below: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  const word = (length: number): string =>
    Array.from({ length }, () => "bcdfghjklmnpqrstvwxz2456789"[random(27)]).join("");
  const items: object[] = [];
  const add = (apiVersion: string, kind: string, metadata: object, rest: object): void =>
    void items.push({ apiVersion, kind, metadata: { ...metadata, resourceVersion: "1" }, ...rest });
  const ownedBy = (kind: string, name: string): object[] => [{ apiVersion: "apps/v1", kind, name, controller: true }];
  const running = { phase: "Running", conditions: [{ type: "Ready", status: "True" }] };
  const containers = (name: string, cpu: number): object[] => [
    { name, image: `example.com/${name}:1`, resources: { requests: { cpu: `${cpu}m`, memory: `${cpu * 3}Mi` } } },
  ];

  const nodes = Array.from({ length: count }, (_, at) => {
    const [zone, spot] = ["abc"[at % 3], at % 12 >= 6];
    const pool = spot ? "spot-workers" : "general";
    const name =
      cloud === "eks"
        ? `ip-10-0-${(at % 3) * 64 + Math.floor(at / 6)}-${(at % 6) * 40 + random(40)}.eu-west-1.compute.internal`
        : `gke-shop-prod-${pool}-${["3f1c9a7e", "b84d02c5", "6e57f1d9"][at % 3]}-${word(4)}`;
    const labels = {
      eks: {
        [ZONE]: `eu-west-1${zone}`,
        "node.kubernetes.io/instance-type": spot ? "m5a.xlarge" : "m6i.xlarge",
        "eks.amazonaws.com/nodegroup": pool,
        "eks.amazonaws.com/capacityType": spot ? "SPOT" : "ON_DEMAND",
      },
      gke: {
        [ZONE]: `europe-west4-${zone}`,
        "node.kubernetes.io/instance-type": spot ? "e2-standard-4" : "n2-standard-4",
        "cloud.google.com/gke-nodepool": pool,
        ...(spot && { "cloud.google.com/gke-spot": "true" }),
      },
    }[cloud];
    const status = {
      allocatable: { cpu: "3920m", memory: "14Gi", pods: "58" },
      conditions: [{ type: "Ready", status: "True" }],
      nodeInfo: { kubeletVersion: cloud === "eks" ? "v1.34.1-eks-113cf36" : "v1.34.1-gke.1829000" },
    };
    add("v1", "Node", { name, labels: { [HOST]: name, "kubernetes.io/os": "linux", ...labels } }, { status });
    return name;
  });

  function addWorkload(kind: string, key: string, hosts: (string | undefined)[], cpu: number, more = {}): void {
    const [namespace, name] = key.split("/") as [string, string];
    const selector = { matchLabels: { app: name } };
    const spec = { containers: containers(name, cpu), ...more };
    const template = { metadata: { labels: { app: name } }, spec };
    const replicas = kind === "DaemonSet" ? undefined : hosts.length;
    add("apps/v1", kind, { name, namespace }, { spec: { replicas, selector, template } });
    const hash = word(10);
    const labels = { app: name, ...(kind === "Deployment" && { "pod-template-hash": hash }) };
    const owner = kind === "Deployment" ? `${name}-${hash}` : name;
    if (kind === "Deployment") {
      const own = { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } };
      add("apps/v1", "ReplicaSet", { name: owner, namespace, ownerReferences: ownedBy(kind, name) }, { spec: own });
    }
    const ownerReferences = ownedBy(kind === "Deployment" ? "ReplicaSet" : kind, owner);
    hosts.forEach((nodeName, at) => {
      const metadata = {
        name: `${owner}-${kind === "StatefulSet" ? at : word(5)}`,
        namespace,
        labels,
        ownerReferences,
      };
      add("v1", "Pod", metadata, { spec: { ...spec, nodeName }, status: nodeName ? running : { phase: "Pending" } });
    });
  }

  for (const name of DAEMONS)
    addWorkload("DaemonSet", `kube-system/${name}`, nodes, 50, { tolerations: [{ operator: "Exists" }] });
  let dealt = 0;
  for (const [key, replicas, cpu, more] of APPS) {
    const length = replicas <= 2 ? replicas : Math.round((replicas * count) / 12);
    const together = key === "payments/ledger" ? nodes[dealt++ % count] : undefined;
    const hosts = Array.from({ length }, () => together ?? nodes[dealt++ % count]);
    addWorkload(STATEFUL.includes(key.split("/")[1]!) ? "StatefulSet" : "Deployment", key, hosts, cpu, more);
  }
  addWorkload("Deployment", "data/report-builder", [undefined], 3000);
  const budget = { maxUnavailable: 0, selector: { matchLabels: { app: "gateway" } } };
  add("policy/v1", "PodDisruptionBudget", { name: "gateway", namespace: "payments" }, { spec: budget });
  return JSON.stringify({ apiVersion: "v1", kind: "List", items });
}
