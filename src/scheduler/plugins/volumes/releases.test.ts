import { expect, it } from "vitest";
import { simulate } from "../../../api/index.ts";
import { pod, podSpec, pool, scenario, textOf } from "../../../cluster/objects.fixture.ts";
import { HOSTNAME } from "../../../model/well-known.ts";

const object = (kind, name, rest) => ({ apiVersion: "storage.k8s.io/v1", kind, metadata: { name }, ...rest });
const CLASS = object("StorageClass", "fast", {
  provisioner: "d.example.com",
  volumeBindingMode: "WaitForFirstConsumer",
});
const CLAIM = {
  apiVersion: "v1",
  kind: "PersistentVolumeClaim",
  metadata: { name: "data" },
  spec: { storageClassName: "fast", accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "10Gi" } } },
};
const POD = pod("p", podSpec({ volumes: [{ name: "v", persistentVolumeClaim: { claimName: "data" } }] }));
const on = (scheduler, ...objects) => simulate(textOf(scenario({ scheduler }), pool(2), CLASS, ...objects, CLAIM, POD));
const scoresOf = (run) => run.explain(0).nodes.map(({ scores }) => scores.VolumeBinding?.weighted);

it("scores the storage that a driver has left, from 1.37", () => {
  const reports = ["30Gi", "100Gi"].map((capacity, i) =>
    object("CSIStorageCapacity", `c${i}`, {
      storageClassName: "fast",
      capacity,
      nodeTopology: { matchLabels: { [HOSTNAME]: `n-${i + 1}` } },
    }),
  );
  const driver = object("CSIDriver", "d.example.com", { spec: { storageCapacity: true } });
  expect(scoresOf(on("1.37", driver, ...reports))).toEqual([67, 90]);
  expect(scoresOf(on("1.36", driver, ...reports))).toEqual([undefined, undefined]);
});

it("warns when new volumes add up to more than a driver reports", () => {
  const driver = object("CSIDriver", "d.example.com", { spec: { storageCapacity: true } });
  const report = object("CSIStorageCapacity", "c", { storageClassName: "fast", capacity: "15Gi", nodeTopology: {} });
  const other = pod("q", podSpec({ volumes: [{ name: "v", persistentVolumeClaim: { claimName: "more" } }] }));
  const { diagnostics } = on("1.34", driver, report, { ...CLAIM, metadata: { name: "more" } }, other);
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ severity: "warning", message: expect.stringContaining("20Gi of the 15Gi") }),
  );
});

it("scores the room in the listed volume that a claim would bind, from 1.37", () => {
  const volumes = ["10Gi", "40Gi"].map((storage, i) => ({
    apiVersion: "v1",
    kind: "PersistentVolume",
    metadata: { name: `v${i}` },
    spec: {
      storageClassName: "fast",
      capacity: { storage },
      nodeAffinity: {
        required: {
          nodeSelectorTerms: [{ matchExpressions: [{ key: HOSTNAME, operator: "In", values: [`n-${i + 1}`] }] }],
        },
      },
    },
  }));
  expect(scoresOf(on("1.37", ...volumes))).toEqual([0, 75]);
});

it("keeps a pod off a node without its driver, from 1.37", () => {
  const objects = [
    object("CSIDriver", "d.example.com", { spec: { preventPodSchedulingIfMissing: true } }),
    object("CSINode", "n-1", { spec: { drivers: [] } }),
    object("CSINode", "n-2", { spec: { drivers: [{ name: "d.example.com", nodeID: "2" }] } }),
  ];
  const reasons = (scheduler) =>
    on(scheduler, ...objects)
      .explain(0)
      .nodes.map(({ rejections }) => rejections[0]?.reason);
  expect(reasons("1.37")).toEqual(["d.example.com CSI driver is not installed on the node", undefined]);
  expect(reasons("1.36")).toEqual([undefined, undefined]);
});
