// The rows in which Karpenter launches every node.
import { API_VERSION } from "../src/model/scenario.ts";
import { cluster, listOf } from "./clusters.ts";
import type { Bench } from "./measure.ts";
import { describeCost, describeGrowth, type Row } from "./table.ts";

const TYPES = 500;
const CPUS = [2, 4, 8, 12, 16, 24, 32, 48, 64, 96];

function instanceType(index: number): object {
  const [cpu, family] = [CPUS[index % CPUS.length]!, Math.floor(index / CPUS.length)];
  const gibibytes = cpu * 2 ** (1 + (family % 3));
  const price = (cpu * 0.03 + gibibytes * 0.004) * (1 + family / 100);
  const prices = { "on-demand": price, spot: { a: price * 0.4, b: price * 0.42, c: price * 0.45 } };
  return { name: `family-${family}.${cpu}`, resources: { cpu, memory: `${gibibytes}Gi` }, prices };
}

export function provisioningText(pods: number): string {
  const types = Array.from({ length: TYPES }, (_, index) => instanceType(index));
  const nodeClassRef = { group: "karpenter.k8s.aws", kind: "EC2NodeClass", name: "default" };
  const template = { spec: { nodeClassRef, requirements: [] } };
  return JSON.stringify(
    listOf([
      { apiVersion: API_VERSION, kind: "InstanceTypes", spec: { zones: ["a", "b", "c"], types } },
      { apiVersion: "karpenter.sh/v1", kind: "NodePool", metadata: { name: "default" }, spec: { template } },
      ...cluster({ nodes: 0, pods }).deployments,
    ]),
  );
}

export function* karpenterRows({ measure }: Bench): Generator<Row> {
  const few = measure("simulate", provisioningText(2000));
  yield [`Karpenter: 2,000 Pending pods over ${TYPES} instance types`, describeCost(few), "about 1 s"];
  const many = measure("simulate", provisioningText(20_000));
  yield ["Karpenter: 20,000 such pods", describeGrowth(few, many), "15× the time of the row above"];
}
