import { expect, it } from "vitest";
import { fix } from "../../api/index.ts";
import { podSpec, pool, scenario, textOf, workload } from "../../cluster/objects.fixture.ts";
import { claim, database, mounting, storageClass } from "../../cluster/storage/storage.fixture.ts";

const spec = { storageClassName: "disk", accessModes: ["ReadWriteOnce"] };
const ebs = (rest) => storageClass("ebs.csi.aws.com", rest);
const disk = [pool(2), ebs(), claim("data", spec)];
const web = (rest, podRules) => workload("Deployment", "web", 1, mounting("data", podRules), rest);
const recreate = { strategy: { type: "Recreate" } };
const loss = scenario({ ties: { "default/web-0": "n-1", "default/db-0": "n-1" }, steps: [{ fail: { node: "n-1" } }] });
const windows = { ...pool(1, { node: { labels: { "kubernetes.io/os": "windows" } } }), metadata: { name: "win" } };

it.each([
  ["Roll web with the Recreate strategy", [...disk, web()]],
  ["Taint n-1 out-of-service", [...disk, web(recreate), loss]],
  ["Taint n-1 out-of-service", [pool(2), ebs(), database(1, spec), loss]],
  ["Choose the node of web with a nodeSelector in place of nodeName", [...disk, web(recreate, { nodeName: "n-1" })]],
  ["Require the pods of web to share a node", [...disk, web({ replicas: 2 })]],
  ["Ask for the StorageClass disk", [pool(2), ebs(), database(1, { storageClassName: "standard" })]],
  [
    "Set volumeBindingMode of the StorageClass disk to WaitForFirstConsumer",
    [pool(4, { zones: ["a", "b"] }), ebs({ volumeBindingMode: "Immediate" }), database(1, spec)],
  ],
  ["Add the nodeSelector kubernetes.io/os: linux", [pool(2), windows, workload("Deployment", "web", 2, podSpec())]],
])("offers first: %s", (title, objects) => {
  expect(fix(textOf(...objects)).fixes[0]?.title).toBe(title);
});
