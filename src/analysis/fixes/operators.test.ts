import { describe, expect, it } from "vitest";
import { fix } from "../../api/index.ts";
import { pod, podSpec, pool, scenario, workload } from "../../cluster/objects.fixture.ts";
import { renderDocuments } from "../../manifest/text/render.ts";
import { custom } from "../ending.fixture.ts";
import { budget } from "../fixture.ts";

const fixOf = (...objects) => fix(renderDocuments(objects));
const titlesOf = (...objects) => fixOf(...objects).fixes.map(({ title }) => title);
const steps = (...all) => scenario({ steps: all });
const drain = steps({ drain: { node: "n-1" } });
const ownerReferences = [{ apiVersion: "postgresql.cnpg.io/v1", kind: "Cluster", name: "pg", controller: true }];
const primary = pod("pg-1", podSpec({ nodeName: "n-1" }), { labels: { app: "pg", role: "primary" }, ownerReferences });
const cluster = (spec) => custom("postgresql.cnpg.io/v1", "Cluster", "pg", spec);

describe("a fix for what an operator owns", () => {
  it("names the field of a resource that is not listed", () => {
    const guard = budget("pg", { minAvailable: 1 });
    const { fixes, notes } = fixOf(
      pool(3),
      primary,
      { ...guard, metadata: { name: "pg-primary", ownerReferences } },
      drain,
    );
    expect(fixes).toEqual([]);
    expect(notes.join()).toContain("spec.instances or spec.enablePDB");
  });

  it("edits a resource that is listed, and nothing that it makes", () => {
    const { fixes } = fixOf(pool(3), cluster({ instances: 1 }));
    expect(fixes.map(({ text }) => /enablePDB: false|instances: 2/.exec(text)?.[0]).sort()).toEqual([
      "enablePDB: false",
      "instances: 2",
    ]);
    for (const { text } of fixes) expect(text).not.toMatch(/PodDisruptionBudget|StatefulSet/);
  });

  it("softens the operator's own rule by its own field", () => {
    const titles = titlesOf(pool(2), cluster({ instances: 3, affinity: { podAntiAffinityType: "required" } }));
    expect(titles).toContain("Set podAntiAffinityType of the Cluster pg to preferred");
  });

  it("opens Strimzi's and ECK's budgets", () => {
    const kafka = { kafka: { replicas: 3, template: { podDisruptionBudget: { maxUnavailable: 0 } } } };
    expect(titlesOf(pool(4), custom("kafka.strimzi.io/v1beta2", "Kafka", "bus", kafka))).toContain(
      "Set the podDisruptionBudget of the Kafka bus to maxUnavailable 1",
    );
    const nodeSets = [
      { name: "m", count: 1 },
      { name: "d", count: 2, config: { "node.roles": ["data"] } },
    ];
    expect(
      titlesOf(pool(4), custom("elasticsearch.k8s.elastic.co/v1", "Elasticsearch", "logs", { nodeSets })),
    ).toContain("Give the Elasticsearch logs a podDisruptionBudget of minAvailable 2");
  });

  it("lets the autoscaler move its pods, without touching them", () => {
    const anchor = workload(
      "Deployment",
      "web",
      1,
      podSpec({ nodeSelector: { "kubernetes.io/hostname": "n-2" } }, "3"),
    );
    expect(titlesOf(pool(2, { min: 1, max: 4 }), primary, anchor, steps({ wait: "30m" }))).toEqual([
      "Run the autoscaler with skipNodesWithCustomControllerPods: false",
    ]);
  });
});

describe("a fix for a Job", () => {
  it("takes it out of a budget that cannot count it", () => {
    const labels = { app: "shop", role: "server" };
    const shop = workload("Deployment", "shop", 3, podSpec(), { selector: { matchLabels: labels } });
    shop.spec.template.metadata.labels = labels;
    const report = { ...workload("Job", "shop"), metadata: { name: "report" } };
    expect(titlesOf(pool(4), budget("shop", { maxUnavailable: 1 }), shop, report)).toEqual(
      expect.arrayContaining([
        "Narrow the selector of the budget shop to shop's own pods",
        "Set minAvailable of the budget shop to 2",
      ]),
    );
  });

  it("raises a backoffLimit that one eviction uses up", () => {
    const job = workload("Job", "work", undefined, podSpec(), { backoffLimit: 0 });
    expect(titlesOf(pool(3), job, steps({ delete: { pod: "work-0" } }))).toContain("Set backoffLimit of work to 1");
  });
});
