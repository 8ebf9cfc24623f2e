import type { Progress } from "../model/task.ts";
import type { Reply, Request, Source } from "./protocol.ts";

/** The part of a `Worker` that the client uses. */
export interface Port {
  postMessage(request: Request): void;
  terminate(): void;
  onmessage: ((event: MessageEvent<Reply>) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
}

export interface QueryRequest {
  query: string;
  args: unknown;
  source: Source;
  baseline?: Source | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

interface Waiting extends QueryRequest {
  resolve(result: unknown): void;
  reject(error: unknown): void;
  watchdog?: ReturnType<typeof setTimeout>;
}

/** Parsing is one blocking call, about a second for 10 MB, so a short silence after a cancel is no fault. */
export const PATIENCE_MS = 10_000;

/** Talks to one worker, which it starts on first use. The worker keeps the runs of the sources `inUse`. */
export function createClient(
  spawn: () => Port,
  inUse: () => (Source | undefined)[],
  onReconnect?: (listener: () => void) => void,
): (question: QueryRequest) => Promise<unknown> {
  const defined = new Map<Source, number>();
  const waiting = new Map<number, Waiting>();
  let port: Port | undefined;
  let lastNumber = 0;
  let hasFailed = false;

  function post(request: Request): void {
    if (!port) {
      port = spawn();
      port.onmessage = ({ data }) => receive(data);
      port.onerror = ({ message }) => {
        for (const { reject } of stop()) reject(new Error(message || "The simulator could not be started."));
      };
    }
    port.postMessage(request);
  }

  /** Ends the worker, and returns what it left unanswered. */
  function stop(): Waiting[] {
    const left = [...waiting.values()];
    for (const { watchdog } of left) clearTimeout(watchdog);
    port?.terminate();
    port = undefined;
    defined.clear();
    waiting.clear();
    return left;
  }

  function receive(reply: Reply): void {
    const question = waiting.get(reply.id);
    if (!question) return;
    if (reply.kind === "progress") {
      if (!question.signal?.aborted) question.onProgress?.(reply.progress);
      return;
    }
    waiting.delete(reply.id);
    clearTimeout(question.watchdog);
    if (reply.kind === "done") question.resolve(reply.result);
    if (reply.kind !== "failed") return;
    question.reject(new Error(reply.message));
    hasFailed = true;
  }

  function define(source: Source): number {
    const known = defined.get(source);
    if (known !== undefined) return known;
    const sameDump = [...defined].find(([other]) => other.dump === source.dump)?.[1];
    post({ kind: "define", source: ++lastNumber, text: source.text, dump: source.dump && (sameDump ?? source.dump) });
    defined.set(source, lastNumber);
    return lastNumber;
  }

  function forgetUnused(): void {
    const asked = [...waiting.values()].flatMap(({ source, baseline }) => [source, baseline]);
    const kept = new Set([...inUse(), ...asked]);
    for (const [source, number] of defined) {
      if (kept.has(source)) continue;
      defined.delete(source);
      post({ kind: "forget", source: number });
    }
  }

  function send(question: Waiting): void {
    const { query, args, signal } = question;
    const source = define(question.source);
    const baseline = question.baseline && define(question.baseline);
    const id = ++lastNumber;
    post({ kind: "ask", id, query, args, source, baseline });
    waiting.set(id, question);
    forgetUnused();
    signal?.addEventListener("abort", () => {
      if (!waiting.has(id)) return;
      question.reject(signal.reason);
      post({ kind: "cancel", id });
      question.watchdog = setTimeout(replaceWorker, PATIENCE_MS);
    });
  }

  function replaceWorker(): void {
    for (const question of stop()) if (!question.signal?.aborted) send(question);
  }

  // A worker remembers an import that failed, as one does while the browser is offline.
  onReconnect?.(() => {
    if (hasFailed) replaceWorker();
    hasFailed = false;
  });

  return (question) =>
    new Promise((resolve, reject) => {
      question.signal?.throwIfAborted();
      send({ ...question, resolve, reject });
    });
}
