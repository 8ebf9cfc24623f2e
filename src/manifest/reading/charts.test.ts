// What rendered charts hold besides their workloads.
import { expect, test } from "vitest";
import { pod, podSpec, textOf, workload } from "../../cluster/objects.fixture.ts";
import { sameValue } from "../../model/same-value.ts";
import { readManifest } from "../read.ts";

const codesOf = (...objects) => readManifest(textOf(...objects)).diagnostics.map(({ code }) => code);
const resource = (apiVersion, kind) => ({ apiVersion, kind, metadata: { name: "it" }, spec: {} });

test.each([
  ["monitoring.coreos.com/v1", "PrometheusRule"],
  ["monitoring.coreos.com/v1", "AlertmanagerConfig"],
  ["keda.sh/v1alpha1", "ScaledJob"],
  ["kafka.strimzi.io/v1beta2", "KafkaUser"],
])("another kind of %s, %s, is no slip for one that is read", (apiVersion, kind) => {
  expect(codesOf(workload("Deployment", "web", 1), resource(apiVersion, kind))).not.toContain("invalid");
});

test("a slip in an operator's kind is still caught", () => {
  expect(codesOf(resource("monitoring.coreos.com/v1", "Promethues"))).toContain("invalid");
});

test("a zero that the API server drops is no change to a running template", () => {
  const stored = { readinessProbe: { periodSeconds: 10 } };
  expect(sameValue(stored, { tty: false, readinessProbe: { initialDelaySeconds: 0, periodSeconds: 10 } })).toBe(true);
  expect(sameValue(stored, { readinessProbe: { initialDelaySeconds: 5, periodSeconds: 10 } })).toBe(false);
});

test("a chart's test is left out, and a hook that runs at an install is not", () => {
  const hooked = (name, hook) => pod(name, podSpec(), { annotations: { "helm.sh/hook": hook } });
  const { objects, diagnostics } = readManifest(
    textOf(hooked("test", "test"), hooked("migrate", "pre-install,pre-delete")),
  );
  expect(objects.filter(({ kind }) => kind === "Pod")).toMatchObject([{ metadata: { name: "migrate" } }]);
  expect(diagnostics.map(({ code }) => code)).toContain("helm-hook");
});
