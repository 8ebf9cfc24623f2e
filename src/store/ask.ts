import type { Progress } from "../model/task.ts";
import { createClient } from "../worker/client.ts";
import type { Source } from "../worker/protocol.ts";
import type { ArgsOf, QueryName, ResultOf } from "../worker/registry.ts";
import { onReconnect } from "./reachable.ts";
import { type RunState, useRun } from "./run.ts";

export interface AskTarget {
  /** The run on show by default. `latest` is the text as last read, which may be broken. */
  on?: "shown" | "latest" | "baseline" | Source;
  /** Gives the query `run.baseline` too. */
  withBaseline?: boolean;
  /** For long analyses: a second worker answers, so typing and hover never wait. */
  background?: boolean;
}

export interface AskOptions extends AskTarget {
  /** Aborting rejects the promise. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

function spawn(): Worker {
  return new Worker(new URL("../worker/engine.worker.ts", import.meta.url), { type: "module" });
}

/** Sources whose run has come back but is not yet in the store. The worker must keep those too. */
export const unpacking = new Set<Source>();

function inUse(): (Source | undefined)[] {
  const { shown, latest, baseline } = useRun.getState();
  return [shown, latest, baseline?.source, ...unpacking];
}

const askForeground = createClient(spawn, inUse, onReconnect);
const askBackground = createClient(spawn, inUse, onReconnect);

export function sourceOf(run: RunState, on: AskTarget["on"] = "shown"): Source | undefined {
  if (typeof on === "object") return on;
  return on === "baseline" ? run.baseline?.source : run[on];
}

/** Calls an export of `worker/queries/` in a worker. */
export async function ask<Name extends QueryName>(
  query: Name,
  args: ArgsOf<Name>,
  { on, withBaseline, background, signal, onProgress }: AskOptions = {},
): Promise<ResultOf<Name>> {
  const run = useRun.getState();
  const source = sourceOf(run, on);
  if (!source) throw new Error("Nothing has run yet.");
  const baseline = withBaseline ? run.baseline?.source : undefined;
  const send = background ? askBackground : askForeground;
  return (await send({ query, args, source, baseline, signal, onProgress })) as ResultOf<Name>;
}
