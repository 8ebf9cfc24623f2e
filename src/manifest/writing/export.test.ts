import { loadAll } from "js-yaml";
import { expect, it } from "vitest";
import { readManifest } from "../read.ts";
import { exportWorkloads } from "./export.ts";

const exported = (text: string): unknown[] => loadAll(exportWorkloads(readManifest(text)));

it("writes a fragment of 2016 as a Deployment of today, after its namespace", () => {
  const term = { labelSelector: { matchLabels: { app: "cart" } }, namespaces: ["shop"], topologyKey: "zone" };
  const affinity = { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } };
  const [namespace, deployment] = exported(`scheduler.alpha.kubernetes.io/affinity: '${JSON.stringify(affinity)}'`);
  expect(namespace).toEqual({ apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } });
  expect(deployment).toMatchObject({ apiVersion: "apps/v1", spec: { template: { spec: { affinity } } } });
  expect(deployment).not.toHaveProperty("spec.template.metadata.annotations");
});

it("keeps unread fields, supplies those that the API server wants, and leaves our own kinds out", () => {
  const text = `
{ apiVersion: affinity-playground/v1, kind: NodePool, metadata: { name: a } }
---
{ apiVersion: batch/v1, kind: Job, metadata: { name: pi, uid: x }, spec: { template: { spec: { containers: [{ name: pi, args: [go] }] } } } }`;
  const spec = {
    restartPolicy: "Never",
    containers: [{ name: "pi", args: ["go"], image: "registry.k8s.io/pause:3.10" }],
  };
  expect(exported(text)).toEqual([
    { apiVersion: "batch/v1", kind: "Job", metadata: { name: "pi" }, spec: { template: { spec } } },
  ]);
});

it("keeps what the workloads rely on, whether or not it is read, and puts it first", () => {
  const text = `
{ apiVersion: v1, kind: Pod, metadata: { name: a }, spec: { containers: [name: a] } }
---
{ apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { a: b } }
---
{ apiVersion: v1, kind: ServiceAccount, metadata: { name: a } }
---
{ apiVersion: v1, kind: PersistentVolumeClaim, metadata: { name: a }, spec: {} }`;
  expect(exported(text)).toMatchObject([
    { kind: "PersistentVolumeClaim", spec: { accessModes: ["ReadWriteOnce"] } },
    { kind: "ConfigMap", data: { a: "b" } },
    { kind: "ServiceAccount" },
    { kind: "Pod" },
  ]);
});
