import { expect, test } from "vitest";
import { podLabel, shortNodeNames } from "./short-names.ts";

const shortened = (names, labels = {}) => [...shortNodeNames(names.map((name) => ({ name, labels }))).values()];

test.each([
  [["node-1", "worker.example"], {}, ["node-1", "worker.example"]],
  [["ip-10-0-3-17.eu-west-1.compute.internal"], {}, ["ip-10-0-3-17"]],
  [["i-0a1b2c3d4e5f67890.ec2.internal"], {}, ["i-0a1b2c3d4e5f67890"]],
  [["gke-shop-prod-general-3f1c9a7e-x7k2"], { "cloud.google.com/gke-nodepool": "general" }, ["general…x7k2"]],
  [["aks-system-12345678-vmss000003"], { agentpool: "system" }, ["system…vmss000003"]],
  [["shop-prod-7xk2p-worker-eu-west-1a-b4zq9"], {}, ["…1a-b4zq9"]],
])("%j reads as the part that differs", (names, labels, expected) => {
  expect(shortened(names, labels)).toEqual(expected);
});

test("two nodes never share a short name", () => {
  expect(shortened(["db-1.rack-a.example.com", "db-1.rack-b.example.com"])).toEqual([
    "db-1.rack-a.example.com",
    "db-1.rack-b.example.com",
  ]);
  const twins = ["gke-shop-prod-web-3f1c9a7e-x7k2", "gke-shop-prod-web-b84d02c5-x7k2"];
  expect(shortened(twins, { "cloud.google.com/gke-nodepool": "web" })).toEqual([
    "web…3f1c9a7e-x7k2",
    "web…b84d02c5-x7k2",
  ]);
});

test.each([
  ["web", "web-7d9c5b6f4-x2k9p", "web"],
  ["web", "web-7d9c5b6f4-24567", "web"],
  ["db", "db-2", "db-2"],
  ["debug", "debug", "debug"],
])("a running pod of %s named %s reads as %s", (workload, name, label) => {
  const pods = { name: [`shop/${name}`], workload: [0], startNode: [0] };
  expect(podLabel({ pods, workloads: [{ name: workload }] }, 0)).toBe(label);
});
