import { load as parse } from "js-yaml";
import { describe, expect, it } from "vitest";
import { custom, stored } from "../../analysis/ending.fixture.ts";
import { ran } from "../../analysis/fixture.ts";
import { changesFor } from "../../analysis/knobs/knob.ts";
import { knobsOf } from "../../analysis/knobs/knobs.ts";
import { anonymize } from "../../analysis/share/anonymize.ts";
import { scenario, workload } from "../../cluster/objects.fixture.ts";
import { finish } from "../../model/task.ts";
import { writeDump } from "../dumps/dump.ts";
import { strip } from "../dumps/strip.ts";
import { applyEdits, patch } from "../patch.ts";
import { renderDocuments } from "../text/render.ts";
import { exportWorkloads } from "./export.ts";
import { withhold } from "./withhold.ts";

const { spec } = workload("Deployment", "web", 2);
const resources = { requests: { cpu: "100m" } };
const brokers = { apiVersion: "queues.example.com/v1", kind: "BrokerGroup" };
const TEXTS = {
  Rollout: [custom("argoproj.io/v1alpha1", "Rollout", "web", { ...spec, strategy: { canary: {} } })],
  CronJob: [custom("batch/v1", "CronJob", "web", { jobTemplate: { spec: { template: spec.template } } })],
  Prometheus: [custom("monitoring.coreos.com/v1", "Prometheus", "web", { replicas: 2, resources })],
  Alertmanager: [custom("monitoring.coreos.com/v1", "Alertmanager", "web", {})],
  KafkaNodePool: [
    custom(
      "kafka.strimzi.io/v1",
      "KafkaNodePool",
      "web",
      { replicas: 2, resources },
      { labels: { "strimzi.io/cluster": "bus" } },
    ),
  ],
  Cluster: [custom("postgresql.cnpg.io/v1", "Cluster", "web", { instances: 3, resources })],
  Elasticsearch: [
    custom("elasticsearch.k8s.elastic.co/v1", "Elasticsearch", "web", {
      version: "8.15.0",
      nodeSets: [{ name: "all", count: 3 }],
    }),
  ],
  BrokerGroup: [
    custom(brokers.apiVersion, brokers.kind, "web", { ...spec, password: "s3cret" }),
    scenario({ kinds: [brokers] }),
  ],
};

const patched = (text, changes, dump) => applyEdits(text, patch(text, changes, { dump }).edits);

describe.each(Object.entries(TEXTS))("a %s", (kind, objects) => {
  const text = renderDocuments(objects);
  const loaded = ran(text);

  it("takes each knob's change in its own fields", () => {
    const knobs = knobsOf(loaded.manifest).filter(({ group }) => group.includes("web"));
    expect(knobs.length).toBeGreaterThan(1);
    for (const knob of knobs) {
      const value = knob.values.find((one) => one !== knob.value && one !== 0);
      const after = patched(text, changesFor(knob, value));
      expect(after.split("\n---\n")).toHaveLength(objects.length);
      expect(knobsOf(ran(after).manifest).find(({ id }) => id === knob.id)?.value, knob.id).toBe(value);
    }
  });

  it("is shared whole, with or without its names", () => {
    const { text: shared } = withhold(text);
    expect(shared).not.toContain("s3cret");
    expect(ran(shared).simulation.outcome.pods).toEqual(loaded.simulation.outcome.pods);
    expect(finish(anonymize(loaded, { text })).samePlacement).toBe(true);
  });

  it("is exported as itself", () => {
    expect(parse(exportWorkloads(loaded.manifest)).kind).toBe(kind);
  });
});

describe("what an operator makes", () => {
  const instances = { object: "Cluster/default/web", path: ["spec", "replicas"] };

  it("stands at the line of the resource's field", () => {
    const text = renderDocuments(TEXTS.Cluster);
    expect(text.split("\n")[ran(text).manifest.locate(instances).line - 1]).toContain("instances: 3");
  });

  it("is changed through a resource that was imported", () => {
    const dump = writeDump([strip(stored(TEXTS.Cluster[0]))]);
    expect(parse(patched("", [{ op: "set", field: instances, value: 5 }], dump))).toMatchObject({
      kind: "Cluster",
      spec: { instances: 5 },
    });
  });

  it("refuses a change that the resource has no field for", () => {
    const field = { object: "PodDisruptionBudget/default/web-primary", path: ["spec", "minAvailable"] };
    expect(patch(renderDocuments(TEXTS.Cluster), [{ op: "set", field, value: 0 }]).refusal).toContain(
      "The Cluster web has no field",
    );
  });
});
