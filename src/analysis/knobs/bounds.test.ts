import { expect, it } from "vitest";
import { applyEdits, patch } from "../../manifest/patch.ts";
import { readManifest } from "../../manifest/read.ts";
import { isError } from "../../model/diagnostic.ts";
import { finish } from "../../model/task.ts";
import { load } from "../run/load.ts";
import { withinBounds } from "./bounds.ts";
import { changesFor } from "./knob.ts";
import { knobsOf } from "./knobs.ts";

const TEXT = `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 3
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      resources: { requests: { cpu: 1 }, limits: { memory: 1Gi } }
      containers: [{ name: app, resources: { requests: { cpu: 500m }, limits: { memory: 512Mi } } }]
      topologySpreadConstraints:
      - { maxSkew: 1, minDomains: 2, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule }
      - { maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule }
---
apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: fixed }
spec: { count: 4 }
---
apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: auto }
spec: { count: 3, min: 1, max: 5, zones: [a, b, c] }
---
apiVersion: affinity-playground/v1
kind: Scenario
spec:
  steps:
  - drain: { node: fixed-3 }
  - fail: { zone: b }
  - scale: { workload: web, replicas: 4 }
  - delete: { pod: web-1 }
`;

it("gives a scenario that runs at either end of every knob", () => {
  const manifest = readManifest(TEXT);
  const knobs = withinBounds(knobsOf(manifest), manifest.objects);
  const errors = knobs.flatMap((knob) =>
    [knob.values[0]!, knob.values.at(-1)!].flatMap((value) => {
      const patched = patch(TEXT, changesFor(knob, value));
      const text = "edits" in patched ? applyEdits(TEXT, patched.edits) : patched.refusal;
      const error = finish(load({ text })).diagnostics.find(isError);
      return error ? `${knob.id} at ${value}: ${error.message}` : [];
    }),
  );
  expect(errors).toEqual([]);
  expect(knobs.find(({ id }) => id === "pool.fixed.count")?.values[0]).toBe(3);
});
