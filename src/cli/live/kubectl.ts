// The only way to the live cluster: the user's own kubectl, with `get` alone and no shell.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { shrinkDump } from "../../api/live-dump.ts";
import { decoded } from "../input.ts";

export type Listing = { list: string } | { refusal: "forbidden" | "absent" };

export interface KubectlOptions {
  context?: string;
  /** Left out, it waits for as long as kubectl does. */
  patienceSeconds?: number;
}

/** kubectl tells its failures apart in words only. */
const FAILURES: [RegExp, string][] = [
  [
    /context.* (does not exist|was not found)|no context exists/i,
    "kubectl has no such context. See kubectl config get-contexts.",
  ],
  [
    /localhost:8080|no configuration has been provided|current-context is not set/i,
    "kubectl has no context. Choose one with --context, or set KUBECONFIG.",
  ],
  [
    /Unauthorized|must be logged in|provide credentials|getting credentials/i,
    "the cluster does not accept kubectl's credentials. Log in again.",
  ],
  [
    /unable to connect|was refused|connection refused|timeout|timed out|no such host|deadline exceeded/i,
    "the cluster does not answer.",
  ],
];

function failure(said: string): Error {
  const lastWords = said.trim().split("\n").at(-1);
  const [, cause = "kubectl failed."] = FAILURES.find(([pattern]) => pattern.test(said)) ?? [];
  return new Error(lastWords ? `${cause} kubectl said: ${lastWords}` : cause);
}

/** The list is shrunk as it arrives, so that the largest cluster is never whole in memory. */
export async function kubectlGet(
  resource: string,
  flags: readonly string[],
  options: KubectlOptions,
): Promise<Listing> {
  const { context, patienceSeconds } = options;
  const child = spawn(
    "kubectl",
    ["get", resource, ...flags, "-o", "json", ...(context === undefined ? [] : [`--context=${context}`])],
    {
      // A login plugin may have a question for the user.
      stdio: ["inherit", "pipe", "pipe"],
      signal: patienceSeconds === undefined ? undefined : AbortSignal.timeout(patienceSeconds * 1000),
    },
  );
  const output = Promise.allSettled([shrinkDump(decoded(child.stdout)), text(child.stderr)]);
  const [status] = await once(child, "close").catch((error: NodeJS.ErrnoException) => {
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
    if (error.code === "ENOENT") throw new Error("kubectl is not on the PATH. Install it, or name files instead.");
    throw error.code === "ABORT_ERR"
      ? new Error(`the cluster does not answer: kubectl said nothing for ${patienceSeconds} seconds.`)
      : error;
  });
  const [list, errors] = await output;
  const said = errors.status === "fulfilled" ? errors.value : "";
  if (status === 0 && list.status === "fulfilled") return { list: list.value.text };
  if (status === 0) throw new Error(`kubectl's list of ${resource} cannot be read.`);
  if (/\(Forbidden\)|is forbidden/.test(said)) return { refusal: "forbidden" };
  if (/doesn't have a resource type|\(NotFound\)/.test(said) && !FAILURES.some(([pattern]) => pattern.test(said)))
    return { refusal: "absent" };
  throw failure(said);
}
