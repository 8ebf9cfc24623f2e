// The ways in and out, against a real control plane. These run when KUBE_BIN names the folder of its programs.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { loadAll } from "js-yaml";
import { describe, expect, it } from "vitest";
import { load } from "../src/analysis/run/load.ts";
import { lessons } from "../src/lessons/index.ts";
import { readDump } from "../src/manifest/dumps/dump.ts";
import { importDump } from "../src/manifest/dumps/import.ts";
import { applyEdits, patch } from "../src/manifest/patch.ts";
import { readManifest } from "../src/manifest/read.ts";
import { renderDocuments } from "../src/manifest/text/render.ts";
import { exportWorkloads } from "../src/manifest/writing/export.ts";
import { ofKind } from "../src/model/objects.ts";
import { finish } from "../src/model/task.ts";
import { FIRST_VISIT } from "../src/scenario/first-visit.ts";
import { type ControlPlane, withControlPlane, writeInto } from "./kubernetes/control-plane.ts";
import { Program } from "./kubernetes/program.ts";
import { SchedulerLog, startScheduler } from "./kubernetes/scheduler.ts";
import { settle } from "./recorder/kubelet.ts";

const { KUBE_BIN = "" } = process.env;
const MINUTES = 60_000;

async function kubectl({ kubeconfig, folder }: ControlPlane, command: string, manifests?: string): Promise<string> {
  const file = manifests ? ["-f", writeInto(folder, "manifests.yaml", manifests)] : [];
  const flags = [`--kubeconfig=${kubeconfig}`, `--cache-dir=${folder}`, ...command.split(" "), ...file];
  return (await promisify(execFile)(join(KUBE_BIN, "kubectl"), flags, { maxBuffer: 1e8 })).stdout;
}

const NODES = ["a", "b", "c"].map(
  (name) => `apiVersion: v1
kind: Node
metadata: { name: ${name}, labels: { kubernetes.io/hostname: ${name}, disk: ${name === "c" ? "ssd" : "hdd"} } }
status: { allocatable: { cpu: "2", memory: 4Gi, pods: "110" } }
`,
);

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata: { name: web, namespace: shop }
spec:
  replicas: 3
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers: [{ name: app, image: web, env: [{ name: KEY, value: hunter2 }], resources: { requests: { cpu: 500m } } }]
`;

const APPLICATION = `${WEB}      serviceAccountName: web
      volumes: [{ name: data, persistentVolumeClaim: { claimName: data } }, { name: settings, configMap: { name: web } }]
---
{ apiVersion: v1, kind: ConfigMap, metadata: { name: web, namespace: shop }, data: { a: b } }
---
{ apiVersion: v1, kind: ServiceAccount, metadata: { name: web, namespace: shop } }
---
{ apiVersion: v1, kind: PersistentVolumeClaim, metadata: { name: data, namespace: shop }, spec: {} }
---
{ apiVersion: v1, kind: Service, metadata: { name: web, namespace: shop }, spec: { selector: { app: web } } }
---
{ apiVersion: batch/v1, kind: Job, metadata: { name: once }, spec: { template: { spec: { containers: [name: a] } } } }
`;

describe.skipIf(!KUBE_BIN)("with a real control plane", { timeout: 6 * MINUTES }, () => {
  it("its dump is imported, and an edit of it rolls as it then does there", () =>
    withControlPlane(async (plane) => {
      const log = new SchedulerLog(plane.version);
      const scheduler = startScheduler(plane, { flags: SchedulerLog.FLAGS, onLogLine: log.read });
      const controllers = new Program("kube-controller-manager", [
        `--kubeconfig=${plane.kubeconfig}`,
        "--controllers=deployment,replicaset",
        "--leader-elect=false",
        "--secure-port=0",
      ]);
      const realPods = async () => {
        await settle(plane.client);
        return (await plane.client.pods()).map(({ spec }) => spec.nodeName ?? "Pending").sort();
      };
      const simulatedPods = (text: string, dump?: string) =>
        finish(load({ text, dump }))
          .simulation?.outcome.pods.map(({ node }) => node ?? "Pending")
          .sort();
      try {
        await scheduler.until("the scheduler", () => log.ready);
        await kubectl(plane, "create namespace shop");
        await kubectl(plane, "apply", [...NODES, WEB].join("---\n"));
        expect(await realPods()).toEqual(["a", "b", "c"]);
        let dump: string | undefined;
        for (const format of ["yaml", "json"]) {
          const text = await kubectl(plane, `get nodes,namespaces,pods,deployments,replicasets -A -o ${format}`);
          const imported = importDump([{ name: "cluster", text }]);
          dump = imported.dump;
          expect(imported.notes.filter(({ severity }) => severity !== "info")).toEqual([]);
          expect(dump).not.toContain("hunter2");
          expect(simulatedPods("", dump)).toEqual(["a", "b", "c"]);
        }

        // Two such pods fit on the one node that has the disk, so the rollout sticks half way.
        const copy = renderDocuments(ofKind(readDump(dump).objects, "Deployment"));
        const at = (...path: (string | number)[]) => ({
          object: "Deployment/shop/web",
          path: ["spec", "template", "spec", ...path],
        });
        const changes = [
          { op: "set", field: at("nodeSelector"), value: { disk: "ssd" } },
          { op: "set", field: at("containers", 0, "resources", "requests", "cpu"), value: "700m" },
        ] as const;
        const patched = patch(copy, changes, { dump });
        const edited = "edits" in patched ? applyEdits(copy, patched.edits) : patched.refusal;
        await kubectl(plane, "apply", exportWorkloads(readManifest(edited, { dump })));
        const real = await realPods();
        expect(real.filter((node) => node === "Pending")).toHaveLength(1);
        // Which of the equal old pods is the last to go is a matter of chance.
        const shape = (nodes?: string[]) => [nodes?.length, nodes?.filter((node) => node === "Pending").length];
        expect(shape(simulatedPods(edited, dump))).toEqual(shape(real));
      } finally {
        await Promise.all([scheduler.stop(), controllers.stop()]);
      }
    }));

  it("the exported manifests pass kubectl apply --dry-run=server", () =>
    withControlPlane(async (plane) => {
      const fragment = "affinity: { podAntiAffinity: {} }\nnodeSelector: { disk: ssd }\n";
      const values = "replicaCount: 2\npodAntiAffinityPreset: soft\npdb: { create: true, minAvailable: 1 }\n";
      for (const text of [APPLICATION, fragment, values, FIRST_VISIT, ...lessons.map((lesson) => lesson.text)]) {
        const manifests = exportWorkloads(readManifest(text));
        const objects = loadAll(manifests) as { kind: string }[];
        if (objects.length === 0) continue;
        // A dry run makes nothing, so what admission looks up must really be there.
        const needed = objects.filter(({ kind }) => /^(?:Namespace|PriorityClass|RuntimeClass)$/.test(kind));
        if (needed.length > 0) await kubectl(plane, "apply", renderDocuments(needed));
        const said = await kubectl(plane, "apply --dry-run=server", manifests);
        expect(said.match(/\(server dry run\)/g)).toHaveLength(objects.length);
        if (text === APPLICATION) expect(said).toMatch(/persistentvolumeclaim.*configmap.*serviceaccount.*deployment/s);
      }
    }));
});
