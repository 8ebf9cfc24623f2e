import { describe, expect, it } from "vitest";
import { budget, ran } from "../../analysis/fixture.ts";
import { ownedBy, pod, podSpec, pool, scenario, textOf, workload } from "../../cluster/objects.fixture.ts";
import { applyEdits } from "../patch.ts";
import { writeDump } from "./dump.ts";
import { strip } from "./strip.ts";

const MARKS = { namespace: "shop", uid: "1", creationTimestamp: "2026-01-01T00:00:00Z" };
const stored = (object) => ({ ...object, metadata: { ...object.metadata, ...MARKS } });
const spec = podSpec({ tolerations: [{ key: "dedicated", operator: "Exists" }], priorityClassName: "high" });
const withContainer = (fields) => ({ ...spec, containers: [{ ...spec.containers[0], ...fields }] });

const OWNERS = {
  Deployment: ownedBy("ReplicaSet", "web-5d8f7c9b6d", { app: "web", "pod-template-hash": "5d8f7c9b6d" }),
  StatefulSet: ownedBy("StatefulSet", "web", { app: "web", "controller-revision-hash": "a" }),
  DaemonSet: ownedBy("DaemonSet", "web", { app: "web", "controller-revision-hash": "a" }),
};
const web = (kind, template = spec) => workload(kind, "shop/web", kind === "DaemonSet" ? undefined : 2, template);
const podsOf = (kind) => [0, 1].map((i) => stored(pod(`web-${i}`, { ...spec, nodeName: `n-${i + 1}` }, OWNERS[kind])));
const clusterOf = (kind) => [stored(web(kind)), ...podsOf(kind)];
const dumpOf = (items) => writeDump(items.map((item) => strip(item)));
const newPods = (text, dump) => ran(text, dump).simulation.outcome.decisions.length;

describe.each(Object.keys(OWNERS))("an imported %s", (kind) => {
  const copy = (template) => {
    const object = strip(stored(web(kind)));
    return { ...object, spec: { ...object.spec, template: { ...object.spec.template, spec: template } } };
  };

  it.each([
    ["a new image", withContainer({ image: "app:2" })],
    ["a removed request", withContainer({ resources: { requests: { cpu: "500m" } } })],
    ["a removed toleration", { ...spec, tolerations: undefined }],
    ["a removed priority class", { ...spec, priorityClassName: undefined }],
    ["a variable", withContainer({ env: [{ name: "MODE", value: "fast" }] })],
  ])("rolls for %s", (_, edited) => {
    expect(newPods(textOf(pool(2), copy(edited)), dumpOf(clusterOf(kind)))).toBe(2);
    expect(newPods(textOf(pool(2), ...clusterOf(kind), stored(web(kind, edited))))).toBe(2);
    expect(newPods(textOf(pool(2), ...clusterOf(kind), web(kind, edited)))).toBe(2);
  });

  it("stays for a copy, and for the chart that it came from", () => {
    const dump = dumpOf(clusterOf(kind));
    const chart = withContainer({ resources: { requests: { cpu: 0.5, memory: "0.5Gi" } }, args: ["--fast"] });
    expect(newPods(textOf(pool(2), copy(spec)), dump)).toBe(0);
    expect(newPods(textOf(pool(2), web(kind, { ...chart, schedulerName: "default-scheduler" })), dump)).toBe(0);
  });
});

describe("an imported budget", () => {
  const listed = { ...stored(budget("web", { minAvailable: 1 })), status: { disruptionsAllowed: 0 } };
  const stuckWith = (edited) => {
    const text = textOf(pool(3), edited, scenario({ steps: [{ drain: { node: "n-1" } }] }));
    return ran(text, dumpOf([...clusterOf("Deployment"), listed])).simulation.playedSteps[1].stuck.length;
  };

  it("keeps its status until its spec changes", () => {
    expect(stuckWith(listed)).toBe(1);
    expect(stuckWith({ ...listed, spec: { ...listed.spec, minAvailable: 0 } })).toBe(0);
  });
});

describe("a manifest without a namespace", () => {
  const chart = workload("Deployment", "web", 2, spec);
  const warningOf = (text, dump) => ran(text, dump).diagnostics.find(({ code }) => code === "missing-namespace");

  it("is warned of beside its namesake, listed or only shown by its pods", () => {
    expect(warningOf(textOf(pool(2), stored(web("Deployment")), chart))?.message).toContain("web in shop");
    expect(warningOf(textOf(pool(2), chart), dumpOf(podsOf("Deployment")))?.message).toContain("web in shop");
  });

  it("replaces the running one once the fix is taken", () => {
    const [text, dump] = [textOf(pool(2), chart), dumpOf(clusterOf("Deployment"))];
    const fixed = applyEdits(text, warningOf(text, dump).fix.edits);
    expect(warningOf(fixed, dump)).toBeUndefined();
    expect(newPods(fixed, dump)).toBe(0);
  });

  it("is left alone beside a namesake that was only written", () => {
    expect(warningOf(textOf(pool(2), web("Deployment"), chart))).toBeUndefined();
  });
});
