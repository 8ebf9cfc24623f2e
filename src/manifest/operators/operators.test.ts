import { describe, expect, it } from "vitest";
import { custom, endingOf, stored } from "../../analysis/ending.fixture.ts";
import { budget, ran } from "../../analysis/fixture.ts";
import { check } from "../../api/index.ts";
import { apartFrom, pod, podSpec, pool, scenario, textOf, workload } from "../../cluster/objects.fixture.ts";
import { ofKind } from "../../model/objects.ts";
import { HOSTNAME, PREFERRED, REQUIRED } from "../../model/well-known.ts";

const steps = (...all) => scenario({ steps: all });
const placed = ({ nodes }) => Object.values(nodes).filter(Boolean).length;
const apartBy = (matchLabels) => ({
  podAntiAffinity: { [REQUIRED]: [{ topologyKey: HOSTNAME, labelSelector: { matchLabels } }] },
});
const budgetsOf = (...objects) =>
  Object.fromEntries(
    ofKind(ran(textOf(...objects)).manifest.objects, "PodDisruptionBudget").map(({ metadata, spec }) => [
      metadata.name,
      spec.minAvailable,
    ]),
  );

describe("an Argo Rollout", () => {
  const rollout = (strategy, spec = podSpec(), replicas = 3) =>
    custom("argoproj.io/v1alpha1", "Rollout", "web", {
      ...workload("Deployment", "web", replicas, spec).spec,
      strategy,
    });
  const restart = steps({ restart: { workload: "web" } });
  const large = podSpec({}, "3");

  it("makes pods with its own revision label", () => {
    const ending = endingOf(pool(2), rollout({ canary: {} }, podSpec(apartFrom("web"))));
    expect([ending.pods.length, placed(ending)]).toEqual([3, 2]);
    expect(Object.keys(ending.labelsOf("web-0"))).toEqual(["app", "rollouts-pod-template-hash"]);
  });

  it.each([
    ["a canary", { canary: {} }, 4],
    ["a canary without a surge", { canary: { maxSurge: 0, maxUnavailable: 1 } }, 3],
    ["blue-green", { blueGreen: { activeService: "web" } }, 6],
    ["a routed canary", { canary: { trafficRouting: { nginx: {} }, steps: [{ setWeight: 50 }] } }, 6],
    [
      "a routed canary that shrinks",
      { canary: { trafficRouting: {}, dynamicStableScale: true, steps: [{ setWeight: 50 }] } },
      5,
    ],
  ])("needs just so many nodes for %s", (_, strategy, nodes) => {
    expect(endingOf(pool(nodes), rollout(strategy, large), restart).stuck).toEqual([]);
    expect(endingOf(pool(nodes - 1), rollout(strategy, large), restart).stuck).toMatchObject([{ kind: "rollout" }]);
  });

  it("keeps new pods off the stable version's nodes", () => {
    const apart = rollout({ blueGreen: { antiAffinity: { [REQUIRED]: {} } } }, podSpec(), 2);
    expect(endingOf(pool(2), apart, restart).stuck).toHaveLength(1);
    expect(endingOf(pool(3), apart, restart).stuck).toEqual([]);
  });

  it.each([
    ["never", 5],
    ["onsuccess", 3],
  ])("takes the template of a workloadRef, with scaleDown %s", (scaleDown, count) => {
    const workloadRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web", scaleDown };
    const referring = custom("argoproj.io/v1alpha1", "Rollout", "web", { replicas: 3, workloadRef });
    expect(placed(endingOf(pool(3), referring, workload("Deployment", "web", 2)))).toBe(count);
    expect(check(textOf(pool(3), referring)).unchecked[0].message).toContain("Deployment web is not listed");
  });

  it("owns its listed pods, listed itself or not", () => {
    const owned = {
      labels: { app: "web", "rollouts-pod-template-hash": "6b7c" },
      ownerReferences: [{ kind: "ReplicaSet", name: "web-6b7c", controller: true }],
    };
    const running = [1, 2, 3].map((i) => stored(pod(`web-6b7c-x${i}`, podSpec({ nodeName: `n-${i}` }), owned)));
    expect(endingOf(pool(3), stored(rollout({ canary: {} })), ...running).attempts).toBe(0);
    expect(endingOf(pool(3), ...running, restart).pods).toEqual(["web-0", "web-1", "web-2"]);
    const edited = rollout({ canary: {} }, podSpec({}, "500m", "app:2"));
    expect(endingOf(pool(3), stored(rollout({ canary: {} })), ...running, edited).attempts).toBe(3);
  });
});

describe("the Prometheus Operator", () => {
  const server = (kind, spec) => custom("monitoring.coreos.com/v1", kind, "main", spec);

  it("makes a StatefulSet for each shard, with the labels that charts select", () => {
    const ending = endingOf(
      pool(3),
      server("Prometheus", { replicas: 2, shards: 2, affinity: apartBy({ prometheus: "main" }) }),
    );
    expect(ending.pods).toEqual([
      "prometheus-main-0",
      "prometheus-main-1",
      "prometheus-main-shard-1-0",
      "prometheus-main-shard-1-1",
    ]);
    expect(placed(ending)).toBe(3);
    expect(ending.labelsOf("prometheus-main-shard-1-0")).toMatchObject({
      "app.kubernetes.io/name": "prometheus",
      "operator.prometheus.io/shard": "1",
    });
  });

  it.each([
    ["OnShard", { "operator.prometheus.io/shard": "0" }],
    ["OnResource", { prometheus: "main" }],
  ])("adds the selector of %s", (additionalLabelSelectors, labels) => {
    const constraint = {
      maxSkew: 1,
      topologyKey: HOSTNAME,
      whenUnsatisfiable: "DoNotSchedule",
      additionalLabelSelectors,
    };
    const { templateOf } = endingOf(server("Prometheus", { topologySpreadConstraints: [constraint] }));
    const { matchLabels } = templateOf("prometheus-main-0").spec.topologySpreadConstraints[0].labelSelector;
    expect(matchLabels).toMatchObject(labels);
    expect("operator.prometheus.io/shard" in matchLabels).toBe(additionalLabelSelectors === "OnShard");
  });

  it("gives an Alertmanager 200Mi, a reloader and its claim", () => {
    const { requests, claims } = endingOf(
      server("Alertmanager", { storage: { volumeClaimTemplate: { spec: {} } } }),
    ).templateOf("alertmanager-main-0");
    expect([requests.get("cpu"), requests.get("memory")]).toEqual([10, 250 * 2 ** 20]);
    expect(claims[0].key).toBe("default/alertmanager-main-db-alertmanager-main-0");
  });

  it("leaves the cluster's own StatefulSet until the resource is edited", () => {
    const cluster = [
      stored(server("Prometheus", { replicas: 1 })),
      stored(workload("StatefulSet", "prometheus-main", 1)),
    ];
    expect(endingOf(...cluster).labelsOf("prometheus-main-0").app).toBe("prometheus-main");
    expect(endingOf(...cluster, server("Prometheus", { replicas: 2 })).pods).toHaveLength(2);
  });
});

describe("Strimzi", () => {
  const kafka = (spec = {}, rest = {}) => custom("kafka.strimzi.io/v1beta2", "Kafka", "bus", { kafka: spec, ...rest });
  const nodePool = (name, replicas, spec = {}) =>
    custom(
      "kafka.strimzi.io/v1",
      "KafkaNodePool",
      name,
      { replicas, roles: ["broker"], ...spec },
      { labels: { "strimzi.io/cluster": "bus" } },
    );

  it("numbers the nodes across pools, under one budget", () => {
    const objects = [kafka({}, { entityOperator: { topicOperator: {} } }), nodePool("b", 2), nodePool("a", 2)];
    expect(endingOf(...objects).pods).toEqual(["bus-a-0", "bus-a-1", "bus-b-2", "bus-b-3", "bus-entity-operator-0"]);
    expect(budgetsOf(...objects)).toEqual({ "bus-kafka": 3 });
    expect(budgetsOf(nodePool("a", 3))).toEqual({ "bus-kafka": 2 });
    expect(budgetsOf(kafka({ template: { podDisruptionBudget: { maxUnavailable: 0 } } }), nodePool("a", 3))).toEqual({
      "bus-kafka": 3,
    });
  });

  it("takes the Kafka's pod template unless the pool has one", () => {
    const shared = kafka({ template: { pod: { affinity: apartBy({ "strimzi.io/name": "bus-kafka" }) } } });
    expect(placed(endingOf(pool(2), shared, nodePool("a", 3)))).toBe(2);
    expect(placed(endingOf(pool(2), shared, nodePool("a", 3, { template: { pod: {} } })))).toBe(3);
  });

  it("keeps brokers, but not controllers, on nodes that have a rack", () => {
    const { nodes } = endingOf(
      pool(1),
      kafka({ rack: { topologyKey: "rack" } }),
      nodePool("a", 1),
      nodePool("c", 1, { roles: ["controller"] }),
    );
    expect(nodes).toEqual({ "bus-a-0": null, "bus-c-1": "n-1" });
  });

  it("names a claim for each volume of jbod", () => {
    const storage = { type: "jbod", volumes: [0, 1].map((id) => ({ id, type: "persistent-claim", size: "1Gi" })) };
    const { claims } = endingOf(nodePool("a", 1, { storage })).templateOf("bus-a-0");
    expect(claims.map(({ key }) => key)).toEqual(["default/data-0-bus-a-0", "default/data-1-bus-a-0"]);
  });

  it("runs a cluster without pools, and does not pass one without nodes", () => {
    expect(endingOf(kafka({ replicas: 1 }, { zookeeper: { replicas: 1 } })).pods).toEqual([
      "bus-kafka-0",
      "bus-zookeeper-0",
    ]);
    expect(check(textOf(kafka(), workload("Deployment", "web", 2))).passed).toBe(false);
  });
});

describe("a CloudNativePG Cluster", () => {
  const cluster = (instances, spec = {}) =>
    custom("postgresql.cnpg.io/v1", "Cluster", "pg", { instances, storage: { size: "1Gi" }, ...spec });
  const drainOf = (...objects) => steps({ drain: { node: endingOf(...objects).nodes["pg-1"] } });

  it("adds instances one at a time, apart where it is told to", () => {
    const ending = endingOf(pool(2), cluster(4, { affinity: { podAntiAffinityType: "required" } }));
    expect([ending.pods, placed(ending)]).toEqual([["pg-1", "pg-2", "pg-3"], 2]);
    expect(ending.labelsOf("pg-1")).toMatchObject({
      "cnpg.io/instanceRole": "primary",
      "cnpg.io/instanceName": "pg-1",
    });
  });

  it("refuses a size that is no quantity", () => {
    expect(() => endingOf(cluster(1, { storage: { size: "1GB" } }))).toThrow(/size/);
  });

  it("prefers them apart by default", () => {
    const termsOf = (spec) => endingOf(cluster(1, spec)).templateOf("pg-1").spec.affinity.podAntiAffinity?.[PREFERRED];
    expect(termsOf({})).toMatchObject([{ weight: 100, podAffinityTerm: { topologyKey: HOSTNAME } }]);
    expect(termsOf({ affinity: { enablePodAntiAffinity: false } })).toBeUndefined();
  });

  it.each([
    [2, {}, { "pg-primary": 1 }],
    [5, {}, { "pg-primary": 1, pg: 3 }],
    [3, { enablePDB: false }, {}],
    [3, { nodeMaintenanceWindow: { inProgress: true } }, { "pg-primary": 1 }],
    [1, { nodeMaintenanceWindow: { inProgress: true } }, {}],
  ])("has the budgets of %i instances with %j", (instances, spec, budgets) => {
    expect(budgetsOf(cluster(instances, spec))).toEqual(budgets);
  });

  it("switches the primary over for a drain, if there is a replica", () => {
    const [three, one] = [
      [pool(3), cluster(3)],
      [pool(3), cluster(1)],
    ];
    const ending = endingOf(...three, drainOf(...three));
    expect([ending.stuck, placed(ending), ending.labelsOf("pg-1")["cnpg.io/instanceRole"]]).toEqual([[], 3, "replica"]);
    expect(endingOf(...one, drainOf(...one)).stuck[0].reason).toContain("pg-primary");
  });

  it("withdraws a listed budget that an edit turns off", () => {
    const guard = budget("pg-primary", { minAvailable: 1 });
    guard.metadata.ownerReferences = [{ apiVersion: "postgresql.cnpg.io/v1", kind: "Cluster", name: "pg" }];
    expect(budgetsOf(stored(cluster(1)), stored(guard))).toEqual({ "pg-primary": 1 });
    expect(budgetsOf(stored(cluster(1)), stored(guard), cluster(1, { enablePDB: false }))).toEqual({});
  });
});

describe("an Elasticsearch", () => {
  const search = (nodeSets, spec = {}) =>
    custom("elasticsearch.k8s.elastic.co/v1", "Elasticsearch", "logs", { version: "8.15.0", nodeSets, ...spec });
  const nodeSet = (name, count, roles, rest = {}) => ({
    name,
    count,
    config: roles && { "node.roles": roles },
    ...rest,
  });

  it("has 2Gi, a claim and a soft rule, until the template says otherwise", () => {
    const plain = endingOf(search([nodeSet("all", 1)])).templateOf("logs-es-all-0");
    expect([plain.requests.get("memory"), plain.claims[0].key]).toEqual([
      2 ** 31,
      "default/elasticsearch-data-logs-es-all-0",
    ]);
    expect(plain.spec.affinity.podAntiAffinity[PREFERRED]).toHaveLength(1);
    const spec = { affinity: {}, containers: [{ name: "elasticsearch", resources: { limits: { memory: "1Gi" } } }] };
    const own = endingOf(search([nodeSet("all", 1, undefined, { podTemplate: { spec } })])).templateOf("logs-es-all-0");
    expect([own.requests.get("memory"), own.spec.affinity.podAntiAffinity]).toEqual([2 ** 30, undefined]);
  });

  it.each([
    ["one node", [nodeSet("a", 1)], {}, 0],
    ["three alike", [nodeSet("a", 3)], {}, 2],
    ["a single master", [nodeSet("m", 1, ["master"]), nodeSet("d", 3, ["data_hot"])], {}, 4],
    ["a budget of its own", [nodeSet("a", 3)], { podDisruptionBudget: { spec: { minAvailable: 1 } } }, 1],
    ["an empty budget", [nodeSet("a", 3)], { podDisruptionBudget: {} }, undefined],
  ])("guards %s", (_, sets, spec, minAvailable) => {
    expect(budgetsOf(search(sets, spec))["logs-es-default"]).toBe(minAvailable);
  });

  it("spreads a set that knows its zones", () => {
    const { nodes } = endingOf(
      pool(3, { zones: ["a", "b", "c"] }),
      search([nodeSet("a", 4, undefined, { zoneAwareness: { zones: ["a", "b"] } })]),
    );
    expect(Object.values(nodes).sort()).toEqual(["n-1", "n-1", "n-2", "n-2"]);
  });
});

describe("a CronJob", () => {
  const { template } = workload("Job", "report").spec;
  const cron = (spec) =>
    custom("batch/v1", "CronJob", "report", {
      schedule: "@daily",
      jobTemplate: { spec: { parallelism: 2, template } },
      ...spec,
    });

  it("runs as one Job, unless it is suspended or stands in a dump", () => {
    expect(endingOf(cron({})).labelsOf("report-1")["job-name"]).toBe("report");
    expect(endingOf(cron({ suspend: true })).pods).toEqual([]);
    expect(endingOf(pool(1), stored(cron({})), stored(pod("other", podSpec({ nodeName: "n-1" })))).pods).toEqual([
      "other",
    ]);
  });
});

describe("a kind that the Scenario describes", () => {
  const type = { apiVersion: "queues.example.com/v1", kind: "BrokerGroup" };
  const group = (spec) => custom(type.apiVersion, type.kind, "orders", spec);
  const kinds = (declaration) => scenario({ kinds: [{ ...type, replicas: "spec.size", ...declaration }] });

  it("makes pods from its template, and is no longer unchecked", () => {
    const object = group({
      size: 3,
      pods: { metadata: { labels: { app: "orders" } }, spec: podSpec(apartFrom("orders")) },
    });
    const described = kinds({ template: "spec.pods", like: "StatefulSet", hasScale: true });
    expect(endingOf(pool(2), object, described).nodes["orders-2"]).toBeNull();
    expect(check(textOf(pool(4), object)).unchecked).toHaveLength(1);
    expect(check(textOf(pool(4), object, described)).passed).toBe(true);
  });

  it("makes pods from rules that stand side by side", () => {
    const object = group({ size: 3, placement: { affinity: apartBy({ group: "orders" }) } });
    expect(placed(endingOf(pool(2), object, kinds({ placement: "spec.placement", labels: { group: "" } })))).toBe(2);
  });

  it("is validated at its own lines, and owns up to a path that leads nowhere", () => {
    expect(() => endingOf(group({ size: "many" }), kinds({}))).toThrow(/size/);
    expect(check(textOf(group({ size: 2 }), kinds({}))).unchecked[0].message).toContain("no spec.template");
  });
});
