import { expect, it } from "vitest";
import type { ClusterState } from "../../cluster/results/cluster-state.ts";
import { find } from "./find.ts";

const ZONE = "topology.kubernetes.io/zone";
const PODS = ["shop/web-10", "shop/web-1", "default/db-0"];
const clusterState = {
  nodes: [
    { name: "node-10", labels: { [ZONE]: "a", gpu: "t4" } },
    { name: "node-1", labels: { [ZONE]: "b" } },
  ],
  pods: PODS.map((key, index) => ({ key, index, template: { labels: { app: index < 2 ? "web" : "db" } } })),
} as unknown as ClusterState;

it.each([
  ["node-1", ["node-1", "node-10"]],
  ["WEB-1", ["shop/web-1", "shop/web-10"]],
  ["shop/", ["shop/web-10", "shop/web-1"]],
  ["app=db", ["default/db-0"]],
  ["zone=b", ["node-1"]],
  [`${ZONE}==a`, ["node-10"]],
  ["gpu=", ["node-10"]],
  ["node zone!=a", ["node-1"]],
  ["app=web, 10", ["shop/web-10"]],
  ["constructor=", []],
  [" ", []],
])("finds %j", (query, expected) => {
  const { nodes, pods } = find(clusterState, query);
  expect([...nodes, ...Array.from(pods, (pod) => PODS[pod])]).toEqual(expected);
});
