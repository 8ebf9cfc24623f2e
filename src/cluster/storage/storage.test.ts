import { expect, it } from "vitest";
import { simulate } from "../../api/index.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { pod, podSpec, pool, scenario, textOf, workload } from "../objects.fixture.ts";

const mounting = (claimName) => podSpec({ volumes: [{ name: "data", persistentVolumeClaim: { claimName } }] });
const claim = (name, spec, phase) => ({
  apiVersion: "v1",
  kind: "PersistentVolumeClaim",
  metadata: { name },
  spec,
  status: { phase },
});
const storageClass = (provisioner) => ({
  apiVersion: "storage.k8s.io/v1",
  kind: "StorageClass",
  metadata: { name: "disk" },
  provisioner,
  volumeBindingMode: "WaitForFirstConsumer",
});
const database = (replicas, spec = {}) =>
  workload("StatefulSet", "db", replicas, podSpec(), { volumeClaimTemplates: [{ metadata: { name: "data" }, spec }] });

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
  const volume = {
    apiVersion: "v1",
    kind: "PersistentVolume",
    metadata: { name: "local" },
    spec: { storageClassName: "disk", nodeAffinity },
  };
  const run = simulate(
    textOf(pool(3), storageClass("kubernetes.io/no-provisioner"), volume, database(2, { storageClassName: "disk" })),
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
  const codesOf = (object) => simulate(textOf(pool(1), object)).diagnostics.map(({ code }) => code);
  expect(codesOf(dumped)).toContain("claim-not-listed");
  expect(codesOf(pod("p", mounting("data")))).toEqual(["claim-assumed"]);
});

it("warns that a shared claim is kept in one zone, and says how to free it", () => {
  const web = workload("Deployment", "web", 2, mounting("data"));
  const run = (spec, ...rest) =>
    simulate(
      textOf(pool(2, { zones: ["a", "b"] }), claim("data", { accessModes: ["ReadWriteMany"], ...spec }), web, ...rest),
    );
  expect(run({}).diagnostics).toMatchObject([{ severity: "warning", code: "shared-claim-assumed" }]);
  const freed = run({ volumeName: "nfs" }, { apiVersion: "v1", kind: "PersistentVolume", metadata: { name: "nfs" } });
  expect(freed.diagnostics).toEqual([]);
  expect(freed.pods.map(({ node }) => node).sort()).toEqual(["n-1", "n-2"]);
});
