import fc from "fast-check";
import { loadAll } from "js-yaml";
import { expect, it } from "vitest";
import { applyEdits } from "../manifest/patch.ts";
import { isFields, valueAt, withValueAt } from "../manifest/text/value.ts";
import type { Path } from "../model/field.ts";
import { simulate } from "./simulate.ts";

const YAML = `apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: general }
spec:
  count: 2
  max: 4
  zones: [a, b]
  node: { labels: { pool: general }, allocatable: { cpu: 2, memory: 4Gi } }
  overrides: { general-2: { taints: [{ key: spot, effect: PreferNoSchedule }], labels: { pool: null } } }
---
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: { name: big, labels: { kubernetes.io/hostname: big } }
  status: { allocatable: { cpu: "1", memory: 1Gi, pods: 9 }, images: [{ names: [web], sizeBytes: 9000 }] }
- apiVersion: v1
  kind: Pod
  metadata: { name: old-1, labels: { app: old }, ownerReferences: [{ kind: ReplicaSet, name: old, controller: true }] }
  spec: { nodeName: big, priority: -1, containers: [{ name: app, ports: [{ containerPort: 80, hostPort: 80 }] }] }
  status: { phase: Running, startTime: "2025-01-01T00:00:00Z" }
- { apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: { name: web }, spec: { selector: {}, maxUnavailable: 50% } }
- { apiVersion: v1, kind: LimitRange, metadata: { name: a }, spec: { limits: [{ type: Container, default: { cpu: 1 } }] } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: web
spec:
  replicas: 3
  selector:
    matchLabels: &labels
      app: web
  volumeClaimTemplates: [metadata: { name: data }]
  template:
    metadata:
      labels: *labels
    spec:
      containers:
      - name: app
        image: web
        resources: { requests: { cpu: 500m } }
      tolerations: [{ operator: Exists }]
      topologySpreadConstraints:
      - { maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {} }
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 5
            preference: { matchExpressions: [{ key: pool, operator: Gt, values: ["1"] }] }
---
scheduler.alpha.kubernetes.io/affinity: >
  {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [
    {"labelSelector": {"matchLabels": {"app": "cart"}}, "topologyKey": "kubernetes.io/hostname"}]}}
---
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
- plugins: { score: { enabled: [{ name: InterPodAffinity, weight: 5 }] } }
  pluginConfig: [{ name: NodeResourcesFit, args: { scoringStrategy: { type: MostAllocated, resources: [name: cpu] } } }]
---
apiVersion: affinity-playground/v1
kind: Scenario
spec:
  scheduler: "1.34"
  ties: { default/web-0: general-1 }
  autoscaler: { expander: priority, priorities: { 10: [gen.*] } }
  expect: [{ workload: web, minAvailable: 1 }]
  steps:
  - scale: { workload: web, replicas: 4 }
  - restart: { workload: cart }
  - drain: { node: big }
  - fail: { zone: a }
  - wait: 15m
`;
const OBJECTS = loadAll(YAML);
const seeded = { seed: 4, numRuns: 250 };

/** It gives a run or says why not, each diagnostic is in the text, and no fix makes things worse than an error. */
function expectCoping(text: string): void {
  const { diagnostics, nodes } = simulate(text);
  const lines = text.split(/\r\n?|\n/).length;
  for (const { line, column } of diagnostics) expect(line >= 1 && line <= lines && column >= 1).toBe(true);
  if (diagnostics.some(({ severity }) => severity === "error")) expect(nodes).toEqual([]);
  const fix = diagnostics.find((diagnostic) => diagnostic.fix)?.fix;
  if (fix) simulate(applyEdits(text, fix.edits));
}

it("starts from a scenario that runs", () => {
  expect(simulate(YAML).steps).toHaveLength(6);
});

it("never throws on mutated characters", () => {
  const debris = fc.constantFrom(
    "",
    ..."\n\t :-{}[],\"'#&*!|>?%0\\\u00a0“\r",
    "\n---\n",
    "null",
    "<<: ",
    "*labels",
    "```",
    "{{ x }}",
  );
  const splice = fc.record({ at: fc.nat(), length: fc.oneof(fc.nat(2), fc.nat(60)), insert: debris });
  const start = fc.constantFrom(YAML, JSON.stringify({ kind: "List", items: OBJECTS }, null, 1));
  const property = fc.property(start, fc.array(splice, { minLength: 1, maxLength: 3 }), (text, splices) =>
    expectCoping(
      splices.reduce((current, { at, length, insert }) => {
        const from = at % current.length;
        return applyEdits(current, [{ start: from, end: from + length, insert }]);
      }, text),
    ),
  );
  fc.assert(property, seeded);
});

function pathsIn(value: unknown, path: Path = []): Path[] {
  const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(isFields(value) ? value : {});
  return keys.flatMap((key) => [[...path, key], ...pathsIn(valueAt(value, [key]), [...path, key])]);
}

it("never throws on mutated values", () => {
  const paths = pathsIn(OBJECTS);
  const odd = fc.constantFrom<unknown>(
    undefined,
    null,
    "",
    0,
    -1,
    1.5,
    1e30,
    true,
    [],
    [null],
    {},
    "constructor",
    "1.4",
    "0%",
    { toString: 1 },
  );
  const value = fc.oneof(
    odd,
    fc.constantFrom(...paths).map((path) => valueAt(OBJECTS, path)),
  );
  const property = fc.property(
    fc.array(fc.tuple(fc.constantFrom(...paths), value), { minLength: 1, maxLength: 2 }),
    (changes) => {
      const items = changes.reduce<unknown>((objects, [path, changed]) => withValueAt(objects, path, changed), OBJECTS);
      expectCoping(JSON.stringify({ kind: "List", items }));
    },
  );
  fc.assert(property, seeded);
});
