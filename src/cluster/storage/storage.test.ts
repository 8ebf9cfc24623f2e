import { expect, it } from "vitest";
import { simulate } from "../../api/index.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { pod, pool, scenario, textOf } from "../objects.fixture.ts";
import { claim, database, mounting, storageClass, volume } from "./storage.fixture.ts";

it("keeps a StatefulSet's replica in its first zone", () => {
  const drained = scenario({ ties: { "default/db-0": "n-1" }, steps: [{ drain: { node: "n-1" } }] });
  const endOn = (nodes) => simulate(textOf(drained, pool(nodes, { zones: ["a", "b"] }), database(1)));
  expect(endOn(4).pods).toMatchObject([{ pod: "default/db-0", node: "n-3" }]);
  const stranded = endOn(2);
  expect(stranded.decisions[1].message).toContain("1 node(s) didn't match PersistentVolume's node affinity");
  // The claim had no zone yet when the first decision was made.
  expect(stranded.explain(0).tiedWith).toEqual(["n-2"]);
});

it("holds a pod for a Pending claim, unless the claim waits for the pod", () => {
  const waiting = [pool(1), claim("data", { storageClassName: "disk" }, "Pending"), pod("p", mounting("data"))];
  expect(simulate(textOf(...waiting)).decisions[0].message).toBe(
    "0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found",
  );
  expect(simulate(textOf(storageClass("example.com/csi"), ...waiting)).decisions[0].node).toBe("n-1");
});

it("gives each local volume to one claim", () => {
  const nodeAffinity = {
    required: { nodeSelectorTerms: [{ matchExpressions: [{ key: HOSTNAME, operator: "In", values: ["n-2"] }] }] },
  };
  const local = {
    apiVersion: "v1",
    kind: "PersistentVolume",
    metadata: { name: "local" },
    spec: { storageClassName: "disk", nodeAffinity },
  };
  const run = simulate(
    textOf(pool(3), storageClass("kubernetes.io/no-provisioner"), local, database(2, { storageClassName: "disk" })),
  );
  expect(run.decisions).toMatchObject([
    { node: "n-2" },
    { message: expect.stringContaining("3 node(s) didn't find available persistent volumes") },
  ]);
  expect(run.explain(0).basis).toBe("only-fit");
});

it("lets one pod at a time use a ReadWriteOncePod claim", () => {
  const run = simulate(
    textOf(
      pool(2),
      claim("data", { accessModes: ["ReadWriteOncePod"] }),
      pod("p", mounting("data")),
      pod("q", mounting("data")),
    ),
  );
  expect(run.decisions[1].message).toContain("ReadWriteOncePod access mode already in-use");
});

it("warns when a dump lacks the claim of a pod that it has to place", () => {
  const dumped = pod("p", mounting("data"), { creationTimestamp: "2026-01-01T00:00:00Z" });
  expect(codesOf(pool(1), dumped)).toContain("claim-not-listed");
  expect(codesOf(pool(1), pod("p", mounting("data")))).toEqual(["claim-assumed"]);
});

const codesOf = (...objects) => simulate(textOf(...objects)).diagnostics.map(({ code }) => code);
const nodesOf = (...objects) => simulate(textOf(...objects)).pods.map(({ node }) => node);
const onDisk = { storageClassName: "disk", accessModes: ["ReadWriteOnce"] };

it.each([
  ["a node-local disk", storageClass("rancher.io/local-path"), onDisk, [null]],
  ["a zonal disk", storageClass("ebs.csi.aws.com"), onDisk, ["n-3"]],
  ["a shared file system", storageClass("efs.csi.aws.com"), onDisk, ["n-2"]],
  [
    "a zone-redundant disk",
    storageClass("disk.csi.azure.com", { parameters: { skuName: "Premium_ZRS" } }),
    onDisk,
    ["n-2"],
  ],
  ["ReadWriteMany", storageClass("example.com/csi"), { ...onDisk, accessModes: ["ReadWriteMany"] }, ["n-2"]],
])("lets a pod move as far as %s reaches", (_, made, spec, nodes) => {
  const ties = ["n-1", "n-2"];
  const text = textOf(
    scenario({ steps: [{ drain: { node: "n-1" } }] }),
    pool(3, { zones: ["a", "b"] }),
    made,
    database(1, spec),
  );
  expect(simulate(text, { ties }).pods.map(({ node }) => node)).toEqual(nodes);
});

it("matches a driver's own zone key by the zone of a pool's node", () => {
  const allowedTopologies = [{ matchLabelExpressions: [{ key: "topology.ebs.csi.aws.com/zone", values: ["b"] }] }];
  const limited = storageClass("ebs.csi.aws.com", { allowedTopologies });
  expect(nodesOf(pool(3, { zones: ["a", "b", "c"] }), limited, database(2, onDisk))).toEqual(["n-2", "n-2"]);
});

it("never hands out a Released volume, even to a claim of its old name", () => {
  const claimRef = { namespace: "default", name: "data-db-0", uid: "1" };
  const released = { ...volume("old", { claimRef }), status: { phase: "Released" } };
  const local = storageClass("kubernetes.io/no-provisioner");
  expect(nodesOf(pool(1), local, released, database(1, onDisk))).toEqual([null]);
  expect(nodesOf(pool(1), local, volume("new"), database(1, onDisk))).toEqual(["n-1"]);
});

it.each([
  ["unknown-storage-class", storageClass("ebs.csi.aws.com"), { storageClassName: "standard" }, [null]],
  ["no-default-storage-class", storageClass("ebs.csi.aws.com"), {}, [null]],
  ["no-volume", storageClass("kubernetes.io/no-provisioner"), onDisk, [null]],
  ["immediate-binding", storageClass("ebs.csi.aws.com", { volumeBindingMode: undefined }), onDisk, ["n-1"]],
])("warns of %s", (code, made, spec, nodes) => {
  const run = simulate(textOf(pool(2, { zones: ["a", "b"] }), made, database(1, spec)), { ties: ["n-1"] });
  expect(run.diagnostics).toMatchObject([{ code, severity: "warning" }]);
  expect(run.pods.map(({ node }) => node)).toEqual(nodes);
});

it("takes a claim without a class to be of the default one", () => {
  const metadata = { name: "disk", annotations: { "storageclass.kubernetes.io/is-default-class": "true" } };
  expect(codesOf(pool(1), storageClass("ebs.csi.aws.com", { metadata }), database(1))).toEqual([]);
});

it("gives a node that the autoscaler copies the attach limit of the original", () => {
  const listed = {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name: "first", labels: { pool: "n" } },
    status: { allocatable: { cpu: 4, memory: "16Gi", pods: 110 } },
  };
  const drivers = [{ name: "ebs.csi.aws.com", allocatable: { count: 2 } }];
  const limit = { apiVersion: "storage.k8s.io/v1", kind: "CSINode", metadata: { name: "first" }, spec: { drivers } };
  const grows = pool(0, { selector: { pool: "n" }, max: 2 });
  const nodes = nodesOf(grows, listed, limit, storageClass("ebs.csi.aws.com"), database(5, onDisk));
  expect(nodes).toEqual(["first", "first", "n-1", "n-1", null]);
});
