// What must hold of any run, tried on generated scenarios that no recording holds.
import { describe, expect, test } from "vitest";
import { simulate } from "../src/api/index.ts";
import { isWorkload, type KubeObject, keyOf, ofKind, type Pod } from "../src/model/objects.ts";
import type { Labels } from "../src/model/pod.ts";
import { NAMESPACE_NAME, POD_TEMPLATE_HASH } from "../src/model/well-known.ts";
import { FAMILY_NAMES, type Family } from "./generator/families.ts";
import { type GeneratedScenario, generate } from "./generator/scenario.ts";
import { brokenRules, type World } from "./hard-rules.ts";

const FIRST_SEED = 5000;
/** The families whose only hard rules are those that `brokenRules` knows. */
const PLAIN: Family[] = ["affinity", "spread", "nodes", "resources", "mixed", "leaving", "preemption"];

function scenarios(family: Family, count: number): GeneratedScenario[] {
  return Array.from({ length: count }, (_, index) => generate(family, FIRST_SEED + index));
}

function startingWorld(objects: KubeObject[]): World {
  const namespaces = new Map<string, Labels>([["default", { [NAMESPACE_NAME]: "default" }]]);
  for (const { metadata } of ofKind(objects, "Namespace")) {
    namespaces.set(metadata.name, { ...metadata.labels, [NAMESPACE_NAME]: metadata.name });
  }
  const isRunning = ({ spec, status }: Pod): boolean => !!spec.nodeName && (status?.phase ?? "Running") === "Running";
  return { nodes: ofKind(objects, "Node"), pods: ofKind(objects, "Pod").filter(isRunning), namespaces };
}

function podOn(nodeName: string, key: string, objects: KubeObject[]): Pod {
  const bare = ofKind(objects, "Pod").find((pod) => keyOf(pod) === key);
  if (bare) return { ...bare, spec: { ...bare.spec, nodeName } };
  const { kind, metadata, spec } = objects.filter(isWorkload).find((owner) => key.startsWith(`${keyOf(owner)}-`))!;
  const revision = kind === "Deployment" ? { [POD_TEMPLATE_HASH]: metadata.name } : undefined;
  const labels = { ...spec.template.metadata?.labels, ...revision };
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: key.split("/")[1]!, namespace: metadata.namespace, labels },
    spec: { ...spec.template.spec, nodeName },
  };
}

test.each(PLAIN)("%s: a pod is bound only where it breaks no hard rule, and waits only if there is none", (family) => {
  let bindings = 0;
  for (const { name, source, objects } of scenarios(family, 40)) {
    const world = startingWorld(objects);
    for (const { pod, node, preemption } of simulate(source).decisions) {
      const brokenOn = (nodeName: string): string[] => brokenRules(podOn(nodeName, pod, objects), world);
      if (node) {
        expect(brokenOn(node), `${name}: ${pod} on ${node}`).toEqual([]);
        world.pods.push(podOn(node, pod, objects));
        bindings++;
      } else {
        const open = world.nodes.map(({ metadata }) => metadata.name).filter((other) => brokenOn(other).length === 0);
        expect(open, `${name}: ${pod} is pending`).toEqual([]);
        world.pods = world.pods.filter((other) => !preemption?.victims.includes(keyOf(other)));
      }
    }
  }
  expect(bindings).toBeGreaterThan(10);
});

describe.each(FAMILY_NAMES)("%s", (family) => {
  const cases = scenarios(family, family === "sampling" ? 2 : 10);

  test("the explanation's winner is the run's, in whatever order decisions are explained", () => {
    for (const { name, source } of cases) {
      const run = simulate(source);
      expect(run.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
      for (const [index, { node }] of [...run.decisions.entries()].reverse()) {
        const feasible = run.explain(index).nodes.filter(({ rejections }) => !rejections.length);
        const totals = feasible.map(({ scores }) => Object.values(scores).reduce((sum, s) => sum + s.weighted, 0));
        const best = feasible.filter((_, at) => totals[at] === Math.max(...totals)).map((other) => other.name);
        expect(best.length > 0 ? best : [null], `${name}, decision ${index}`).toContain(node);
      }
    }
  });

  test("the same text gives the same run, whatever ran in between", () => {
    const runAll = (seed: number): string[] => cases.map(({ source }) => JSON.stringify(simulate(source, { seed })));
    const first = runAll(7);
    runAll(8);
    expect(runAll(7)).toEqual(first);
  });
});
