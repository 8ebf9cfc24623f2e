import { expect, it } from "vitest";
import { finish } from "../../model/task.ts";
import { load } from "../run/load.ts";
import { anonymize } from "./anonymize.ts";

const dump = JSON.stringify({
  kind: "List",
  items: [1, 2, 3, 4].map((index) => ({
    apiVersion: "v1",
    kind: "Node",
    metadata: {
      name: `ip-10-7-77-${index}.acme.internal`,
      labels: { "acme.com/tier": index > 1 ? "gold" : "tin", "kubernetes.io/os": "linux" },
    },
    status: { allocatable: { cpu: 4, memory: "8Gi", pods: 110 } },
  })),
});

const text = `# acme's payroll
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: payroll, namespace: finance }
spec:
  replicas: 5
  selector: { matchLabels: { app: payroll } }
  template:
    metadata: { labels: { app: payroll } }
    spec:
      nodeSelector: { acme.com/tier: gold, kubernetes.io/os: linux }
      containers: [{ name: app, image: 123456789012.dkr.ecr.amazonaws.com/payroll, env: [{ name: A, value: acme }] }]
---
apiVersion: affinity-playground/v1
kind: Scenario
spec:
  title: Can acme pay?
  steps: [scale: { workload: finance/payroll, replicas: 7 }]
`;

it("leaves no name behind, and every pod where it was", () => {
  const original = finish(load({ text, dump }));
  const shared = finish(anonymize(original, { text, dump }));
  expect(JSON.stringify(shared)).not.toMatch(/acme|payroll|finance|gold|7-77|123456789012/);
  expect(shared?.text).toContain("kubernetes.io/os: linux");
  const [before, after] = [original, finish(load(shared ?? { text: "" }))].map(({ simulation }) => {
    const { pods = [], nodes = [] } = simulation?.outcome ?? {};
    return pods.map(({ node }) => nodes.findIndex(({ name }) => name === node));
  });
  expect(before).toHaveLength(7);
  expect([after, shared?.samePlacement]).toEqual([before, true]);
});
