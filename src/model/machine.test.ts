import { expect, test } from "vitest";
import { machineOf, poolNameOf } from "./machine.ts";

test.each([
  [{ "eks.amazonaws.com/nodegroup": "web", "eks.amazonaws.com/capacityType": "SPOT" }, true],
  [{ "eks.amazonaws.com/nodegroup": "web", "eks.amazonaws.com/capacityType": "ON_DEMAND" }, false],
  [{ "alpha.eksctl.io/nodegroup-name": "web", "node-lifecycle": "spot" }, true],
  [{ "cloud.google.com/gke-nodepool": "web", "cloud.google.com/gke-preemptible": "true" }, true],
  [{ "cloud.google.com/gke-nodepool": "web", "cloud.google.com/gke-provisioning": "standard" }, false],
  [{ agentpool: "web", "kubernetes.azure.com/scalesetpriority": "spot" }, true],
  [{ "kubernetes.azure.com/agentpool": "", "karpenter.sh/nodepool": "web" }, false],
  [{ "kops.k8s.io/instancegroup": "web", "node-role.kubernetes.io/spot-worker": "true" }, true],
])("reads the pool and spot from %j", (labels, spot) => {
  const machine = machineOf(labels);
  expect(machine).toMatchObject({ pool: "web", spot });
  expect(labels[machine.poolLabel]).toBe("web");
});

test("reads the instance type from the old label too, and says nothing of a bare node", () => {
  expect(machineOf({ "beta.kubernetes.io/instance-type": "m5.large" }).instanceType).toBe("m5.large");
  expect(machineOf({})).toEqual({ pool: null, poolLabel: null, instanceType: null, spot: false });
});

test("a pool of the scenario wins over the labels", () => {
  expect(poolNameOf({ pool: "mine", labels: { agentpool: "web" } })).toBe("mine");
  expect(poolNameOf({ pool: null, labels: { agentpool: "web" } })).toBe("web");
});
