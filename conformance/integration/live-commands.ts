// `dump`, `why` and `open`, as built, against a real API server and the real kubectl.
import { deepStrictEqual, match, ok, strictEqual } from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { type ControlPlane, withControlPlane, writeInto } from "../kubernetes/control-plane.ts";
import { freePort, LOOPBACK } from "../kubernetes/program.ts";

const COMMAND = resolve("dist/cli/main.js");
const SECRET = "not-for-the-dump";

const CLUSTER = `
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: v1, kind: Node, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {allocatable: {cpu: 2, memory: 4Gi, pods: 10}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {nodeName: n1, containers: [{name: db, image: db, resources: {requests: {cpu: 1500m}}}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: web-0, namespace: shop}
spec:
  containers: [{name: web, image: web, env: [{name: TOKEN, value: ${SECRET}}], resources: {requests: {cpu: 1}}}]
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: reader, namespace: shop}, rules: [{apiGroups: ["*"], resources: ["*"], verbs: [get, list]}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: reader, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
subjects: [{kind: User, name: shop-reader}]
`;

interface Exit {
  status: number;
  stdout: string;
  stderr: string;
}

/** Beside the administrator's context: one that may list a single namespace, and one where nothing listens. */
async function environmentOf({ folder, kubeconfig }: ControlPlane): Promise<NodeJS.ProcessEnv> {
  const config = JSON.parse(readFileSync(kubeconfig, "utf8"));
  config.users.push({ name: "reader", user: { ...config.users[0].user, as: "shop-reader" } });
  config.clusters.push({ name: "gone", cluster: { server: `https://${LOOPBACK}:${await freePort()}` } });
  config.contexts.push(
    { name: "shop", context: { cluster: "local", user: "reader", namespace: "shop" } },
    { name: "gone", context: { cluster: "gone", user: "admin" } },
  );
  // npm does this when it installs the package.
  chmodSync(COMMAND, 0o755);
  symlinkSync(COMMAND, join(folder, "kubectl-affinity"));
  const PATH = [folder, process.env.KUBE_BIN, process.env.PATH].filter(Boolean).join(delimiter);
  return { PATH, HOME: folder, KUBECONFIG: writeInto(folder, "contexts", JSON.stringify(config)) };
}

async function checkOpen(env: NodeJS.ProcessEnv): Promise<void> {
  const server = spawn(COMMAND, ["open", "--port", "0"], { env, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [, page, token] = /(http:\S+)#open=(\S+)/.exec(String(await once(server.stdout, "data"))) ?? [];
    strictEqual((await fetch(`${page}opened`)).status, 403);
    match(await (await fetch(`${page}opened`, { headers: { Authorization: `Bearer ${token}` } })).text(), /web-0/);
  } finally {
    server.kill();
  }
}

async function checkCommands(plane: ControlPlane): Promise<void> {
  const env = await environmentOf(plane);
  const kubectl = (...words: string[]): Promise<Exit> =>
    new Promise((done) => {
      execFile("kubectl", words, { env }, (error, stdout, stderr) =>
        done({ status: Number(error?.code ?? 0), stdout, stderr }),
      );
    });
  const applied = await kubectl("apply", "-f", writeInto(plane.folder, "cluster.yaml", CLUSTER));
  strictEqual(applied.status, 0, applied.stderr);
  const namesIn = ({ stdout }: Exit, kind: string): string[] =>
    JSON.parse(stdout).items.flatMap((item: { kind: string; metadata: { name: string } }) =>
      item.kind === kind ? item.metadata.name : [],
    );

  const whole = await kubectl("affinity", "dump");
  deepStrictEqual(
    [whole.status, whole.stderr, namesIn(whole, "Node"), namesIn(whole, "Pod")],
    [0, "", ["n1"], ["db", "web-0"]],
  );
  ok(!whole.stdout.includes(SECRET));

  const why = await kubectl("affinity", "why", "web-0", "-n", "shop");
  strictEqual(why.status, 1, why.stderr);
  match(why.stdout, /^web-0 is Pending, since no node fits: short of CPU.*\n\n1 node: .*\n1\. /s);

  const part = await kubectl("affinity", "dump", "--context", "shop");
  deepStrictEqual([part.status, namesIn(part, "Node"), namesIn(part, "Pod")], [0, [], ["web-0"]]);
  match(part.stderr, /forbidden to list .*nodes.*, and to list .*pods.* in more than one namespace/);
  const checked = await kubectl("affinity", "check", writeInto(plane.folder, "part.json", part.stdout));
  deepStrictEqual([checked.status, checked.stdout.includes("The dump is incomplete")], [1, true]);
  match((await kubectl("affinity", "why", "web-0", "--context", "shop")).stdout, /^web-0 is Pending\. Cannot tell why/);

  match((await kubectl("affinity", "dump", "--context", "gone")).stderr, /^error: the cluster does not answer/);
  match((await kubectl("affinity", "dump", "--context", "none")).stderr, /^error: kubectl has no such context/);
  await checkOpen(env);
}

/** Throws at the first difference. It needs `npm run build` first. */
export function checkLiveCommands(): Promise<void> {
  return withControlPlane(checkCommands, ["--authorization-mode=RBAC"]);
}
