// A throwaway Kubernetes control plane on loopback: etcd and kube-apiserver.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DEFAULT_RELEASE, isOlder, releaseOfVersion } from "../../src/model/releases.ts";
import { Client, coreObject } from "./client.ts";
import { freePort, LOOPBACK, Program } from "./program.ts";

export interface ControlPlane {
  client: Client;
  /** As in `v1.34.3`. */
  version: string;
  /** Holds the API server's certificate and key, and goes when the control plane does. */
  folder: string;
  kubeconfig: string;
}

// By default a signal ends the process without its exit listeners, which would leave the programs running.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

export function writeInto(folder: string, name: string, text: string): string {
  const path = join(folder, name);
  writeFileSync(path, text);
  return path;
}

async function startEtcd(folder: string, url: string): Promise<Program> {
  const peers = `http://${LOOPBACK}:${await freePort()}`;
  return new Program("etcd", [
    `--data-dir=${join(folder, "etcd")}`,
    `--listen-client-urls=${url}`,
    `--advertise-client-urls=${url}`,
    `--listen-peer-urls=${peers}`,
    `--initial-advertise-peer-urls=${peers}`,
    `--initial-cluster=default=${peers}`,
  ]);
}

function startApiServer(
  folder: string,
  etcdUrl: string,
  port: number,
  token: string,
  flags: readonly string[],
): Program {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const key = writeInto(folder, "service-account.key", String(privateKey.export({ type: "pkcs1", format: "pem" })));
  return new Program("kube-apiserver", [
    `--etcd-servers=${etcdUrl}`,
    `--cert-dir=${folder}`,
    `--secure-port=${port}`,
    `--bind-address=${LOOPBACK}`,
    `--advertise-address=${LOOPBACK}`,
    "--endpoint-reconciler-type=none",
    `--token-auth-file=${writeInto(folder, "tokens", `${token},admin,admin,system:masters\n`)}`,
    `--service-account-key-file=${key}`,
    `--service-account-signing-key-file=${key}`,
    "--service-account-issuer=local",
    "--service-cluster-ip-range=10.0.0.0/16",
    "--enable-priority-and-fairness=false",
    "--allow-privileged",
    // These three wait for a kubelet or a controller, and none runs here.
    "--disable-admission-plugins=TaintNodesByCondition,ServiceAccount,StorageObjectInUseProtection",
    ...flags,
  ]);
}

function kubeconfigOf(port: number, token: string, certificate: string): object {
  const cluster = { server: `https://${LOOPBACK}:${port}`, "certificate-authority": certificate };
  return {
    apiVersion: "v1",
    kind: "Config",
    "current-context": "local",
    clusters: [{ name: "local", cluster }],
    users: [{ name: "admin", user: { token } }],
    contexts: [{ name: "local", context: { cluster: "local", user: "admin" } }],
  };
}

/** The API server answers before it has made these two. */
async function hasBuiltIns(client: Client): Promise<boolean> {
  const replies = await Promise.allSettled([
    client.send("GET", "/apis/scheduling.k8s.io/v1/priorityclasses/system-cluster-critical"),
    client.get(coreObject("Namespace", "default")),
  ]);
  return replies.every(({ status }) => status === "fulfilled");
}

export async function withControlPlane<Result>(
  use: (plane: ControlPlane) => Promise<Result>,
  apiServerFlags: readonly string[] = [],
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "control-plane-"));
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  process.on("exit", removeFolder);
  const [etcdUrl, port, token] = [`http://${LOOPBACK}:${await freePort()}`, await freePort(), randomUUID()];
  const etcd = await startEtcd(folder, etcdUrl);
  const apiServer = startApiServer(folder, etcdUrl, port, token, apiServerFlags);
  try {
    await apiServer.until("the API server's certificate", () => existsSync(join(folder, "apiserver.key")));
    const certificate = join(folder, "apiserver.crt");
    const client = new Client(port, token, readFileSync(certificate));
    await apiServer.until("the API server", () => hasBuiltIns(client), { everyMs: 200 });
    const { gitVersion } = await client.send<{ gitVersion: string }>("GET", "/version");
    // Scenarios are written for the default release. An older one drops the fields that it lacks, as the engine does.
    if (isOlder(releaseOfVersion(gitVersion) ?? DEFAULT_RELEASE, DEFAULT_RELEASE)) client.fieldValidation = "Ignore";
    const kubeconfig = writeInto(folder, "kubeconfig", JSON.stringify(kubeconfigOf(port, token, certificate)));
    return await use({ client, version: gitVersion, folder, kubeconfig });
  } finally {
    await Promise.all([apiServer.stop(), etcd.stop()]);
    process.off("exit", removeFolder);
    removeFolder();
  }
}
