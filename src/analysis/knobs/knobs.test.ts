import fc from "fast-check";
import { loadAll } from "js-yaml";
import { describe, expect, it } from "vitest";
import { applyEdits, patch } from "../../manifest/patch.ts";
import { readManifest } from "../../manifest/read.ts";
import { changesFor, findKnob, type Knob, type KnobValue } from "./knob.ts";
import { knobsOf } from "./knobs.ts";

const YAML = `# The shop
apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: general }
spec:
  count: 3   # to begin with
  min: 1
  max: 6
  node: { labels: { rack: r1 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web, namespace: shop }
spec:
  replicas:   4 # enough
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: web
          image: web
          resources:
            requests: { cpu: 300m, memory: 1Gi }
            limits: { memory: 2Gi }
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 40
              podAffinityTerm:
                labelSelector: { matchLabels: { app: cache } }
                topologyKey: topology.kubernetes.io/zone
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector: { matchLabels: { app: web } } # itself
              topologyKey: kubernetes.io/hostname
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 5
              preference:
                matchExpressions: [{ key: disk, operator: In, values: [ssd] }]
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector: { matchLabels: { app: web } }
---
apiVersion: affinity-playground/v1
kind: Scenario
spec:
  steps:
    - restart: { workload: web }
    - scale: { workload: web, replicas: 6 }
`;
const JSON_TEXT = JSON.stringify({ apiVersion: "v1", kind: "List", items: loadAll(YAML) }, null, 2);
const CONFIGURATION = "---\napiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\nprofiles:\n";

const knobsIn = (text: string): Knob[] => knobsOf(readManifest(text));
const valuesIn = (text: string): Record<string, KnobValue> =>
  Object.fromEntries(knobsIn(text).map(({ id, value }) => [id, value]));

function knobIn(text: string, id: string): Knob {
  const knob = findKnob(knobsIn(text), id);
  if (!knob) throw new Error(`No knob ${id}`);
  return knob;
}

function turned(text: string, id: string, value: KnobValue): string {
  const result = patch(text, changesFor(knobIn(text, id), value));
  if ("refusal" in result) throw new Error(result.refusal);
  return applyEdits(text, result.edits);
}

describe("the knobs of a manifest", () => {
  it("have ids that people can type", () => {
    expect(valuesIn(YAML)).toEqual({
      "shop/web.replicas": 4,
      "shop/web.maxUnavailable": "25%",
      "shop/web.maxSurge": "25%",
      "shop/web.near-cache.weight": 40,
      "shop/web.near-cache.mode": "preferred",
      "shop/web.near-cache.topologyKey": "topology.kubernetes.io/zone",
      "shop/web.avoid-web.mode": "required",
      "shop/web.avoid-web.topologyKey": "kubernetes.io/hostname",
      "shop/web.on-ssd.weight": 5,
      "shop/web.on-ssd.mode": "preferred",
      "shop/web.spread-web.maxSkew": 1,
      "shop/web.spread-web.mode": "DoNotSchedule",
      "shop/web.spread-web.topologyKey": "topology.kubernetes.io/zone",
      "shop/web.cpu": "300m",
      "shop/web.memory": "1Gi",
      "step-2.replicas": 6,
      "pool.general.count": 3,
      "pool.general.min": 1,
      "pool.general.max": 6,
      "autoscaler.threshold": 0.5,
      "scheduler.InterPodAffinity.weight": 2,
      "scheduler.PodTopologySpread.weight": 2,
      "scheduler.NodeAffinity.weight": 2,
      "scheduler.NodeResourcesFit.weight": 1,
      "scheduler.NodeResourcesBalancedAllocation.weight": 1,
      "scheduler.TaintToleration.weight": 3,
      "scheduler.ImageLocality.weight": 1,
    });
  });

  it("offer only values that Kubernetes accepts", () => {
    expect(knobIn(YAML, "web.memory").values.at(-1)).toBe("2Gi");
    expect(knobIn(YAML, "pool.general.min").values.at(-1)).toBe(6);
    expect(knobIn(turned(YAML, "web.maxSurge", 0), "web.maxUnavailable").values).not.toContain(0);
  });

  it("offer the nodes' own labels as topology keys", () => {
    expect(knobIn(YAML, "web.avoid-web.topologyKey").values).toContain("rack");
  });

  it("carry a term's comments along when it becomes preferred", () => {
    expect(turned(YAML, "web.avoid-web.mode", "preferred")).toContain(`
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                labelSelector: { matchLabels: { app: web } } # itself
                topologyKey: kubernetes.io/hostname
        nodeAffinity:`);
  });

  it("keep a large count's range short", () => {
    const { values } = knobIn(YAML.replace("replicas:   4", "replicas: 4321"), "web.replicas");
    expect([values.length, values.at(-1), values.includes(4321)]).toEqual([102, 5000, true]);
  });

  it("leave out the rollout of a Deployment that no step rolls", () => {
    expect(valuesIn(YAML.replace("    - restart: { workload: web }\n", ""))).not.toHaveProperty(["shop/web.maxSurge"]);
  });

  it("leave out imported workloads", () => {
    expect(knobsOf(readManifest("", { dump: JSON_TEXT })).filter(({ group }) => group === "web")).toEqual([]);
  });

  it("weigh every plugin 1 on the old schedulers", () => {
    const weights = knobsIn(`${YAML}  scheduler: "1.4"\n`).filter(({ kind }) => kind === "pluginWeight");
    expect(weights.map(({ value }) => value)).toEqual([1, 1, 1, 1, 1, 1]);
  });

  it.each([
    ["a written 0 is 1", "{ score: { enabled: [{ name: InterPodAffinity, weight: 0 }] } }", 1],
    ["disabled is 0", '{ score: { disabled: [{ name: "*" }] } }', 0],
    ["multiPoint counts", "{ multiPoint: { enabled: [{ name: InterPodAffinity, weight: 7 }] } }", 7],
  ])("read a plugin's weight: %s", (_, plugins, weight) => {
    const text = `${YAML}${CONFIGURATION}  - plugins: ${plugins}\n`;
    const id = "scheduler.InterPodAffinity.weight";
    expect(knobIn(text, id).value).toBe(weight);
    for (const value of [0, 4]) expect(knobIn(turned(text, id, value), id).value).toBe(value);
  });
});

describe.each([
  ["YAML", YAML],
  ["JSON", JSON_TEXT],
])("turning a knob in %s", (_, start) => {
  const turns = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 4 });

  it("changes its own value and no other character", () => {
    const property = fc.property(turns, (picks) => {
      let text = start;
      for (const [which, where] of picks) {
        const manifest = readManifest(text);
        const knobs = knobsOf(manifest);
        const knob = knobs[which % knobs.length]!;
        const value = knob.values[where % knob.values.length]!;
        const next = turned(text, knob.id, value);
        expect(readManifest(next).diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
        expect(valuesIn(next)[knob.id]).toBe(value);
        // A term has a weight only while it is preferred.
        const weightId = knob.kind === "mode" ? knob.id.replace(/mode$/, "weight") : knob.id;
        expect({ ...valuesIn(next), [knob.id]: 0, [weightId]: 0 }).toEqual({
          ...valuesIn(text),
          [knob.id]: 0,
          [weightId]: 0,
        });
        if (!knob.write && manifest.isWritten(knob.field)) {
          const { start, end } = manifest.locate(knob.field)!;
          const valueStart = text.slice(start, end).search(/(?<=: +)\S/) + start;
          const written = next.slice(valueStart, next.length - text.length + end);
          expect(next).toBe(text.slice(0, valueStart) + written + text.slice(end));
          expect(written.replaceAll('"', "")).toBe(String(value));
        }
        text = next;
      }
    });
    fc.assert(property, { seed: 5, numRuns: 60 });
  });
});
