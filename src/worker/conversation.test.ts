import { afterEach, describe, expect, it, vi } from "vitest";
import type { Loaded } from "../analysis/run/loaded.ts";
import type { Task } from "../model/task.ts";
import { createClient, PATIENCE_MS, type Port } from "./client.ts";
import { createHost } from "./host.ts";
import type { Reply, Request, Source, WorkerTask } from "./protocol.ts";
import type { Query } from "./registry.ts";

const QUERIES: Record<string, Query> = {
  source: ({ source }) => source,
  baseline: ({ baseline }) => baseline?.source.text,
  *count(_reading, total): Task<number> {
    for (let done = 0; done < Number(total); done++) yield { done, total: Number(total) };
    return Number(total);
  },
  fail: () => {
    throw new Error("No such node.");
  },
};

/** A client and its hosts, joined by a fake port. Each look at the clock costs a millisecond. */
function conversation({ inUse = [] as Source[], deafWorkers = 0 } = {}) {
  const requests: Request[] = [];
  const replies: Reply[] = [];
  const loads: string[] = [];
  const released: string[] = [];
  const ports: Port[] = [];
  let clock = 0;

  function* load({ text }: Source): WorkerTask<Loaded> {
    loads.push(text);
    if (text === "fetches") yield new Promise((resolve) => setImmediate(resolve));
    if (text === "offline") yield Promise.reject(new Error("Failed to fetch."));
    for (let done = 0; done < 50; done++) yield { done, total: 50 };
    if (text === "crash") throw new Error("Out of memory.");
    return { diagnostics: [], release: () => released.push(text) } as unknown as Loaded;
  }

  function spawn(): Port {
    const deaf = ports.length < deafWorkers;
    const receive = createHost({
      load,
      findQuery: async (name) => QUERIES[name]!,
      now: () => clock++,
      later: setImmediate,
      reply(data) {
        replies.push(data);
        port.onmessage?.({ data } as MessageEvent<Reply>);
      },
    });
    const port: Port = {
      onmessage: null,
      onerror: null,
      terminate: vi.fn(),
      postMessage(request) {
        requests.push(request);
        if (!deaf) setImmediate(receive, request);
      },
    };
    ports.push(port);
    return port;
  }

  const send = createClient(spawn, () => inUse);
  const ask = (query: string, source: Source, more: object = {}) => send({ query, source, args: null, ...more });
  return { ask, requests, replies, loads, released, ports };
}

const SOURCE: Source = { text: "a" };

afterEach(() => vi.useRealTimers());

describe("a conversation with the worker", () => {
  it("loads a source once for all the questions about it", async () => {
    const { ask, loads } = conversation({ inUse: [SOURCE] });
    await Promise.all([ask("source", SOURCE), ask("source", SOURCE)]);
    expect(await ask("baseline", { text: "b" }, { baseline: SOURCE })).toBe("a");
    expect(loads).toEqual(["a", "b"]);
  });

  it("sends a dump only when it changes", async () => {
    const { ask, requests } = conversation();
    await ask("source", { text: "a", dump: "cluster" });
    expect(await ask("source", { text: "b", dump: "cluster" })).toEqual({ text: "b", dump: "cluster" });
    expect(await ask("source", { text: "b", dump: "other" })).toEqual({ text: "b", dump: "other" });
    expect(requests.flatMap((request) => (request.kind === "define" ? [request.dump] : []))).toEqual([
      "cluster",
      1,
      "other",
    ]);
  });

  it("forgets a source that is no longer in use", async () => {
    const { ask, loads } = conversation();
    for (const source of [SOURCE, { text: "b" }, SOURCE]) await ask("source", source);
    expect(loads).toEqual(["a", "b", "a"]);
  });

  it("releases the run of a source that it forgets, and no other", async () => {
    const { ask, released } = conversation({ inUse: [SOURCE] });
    for (const source of [SOURCE, { text: "b" }, { text: "c" }]) await ask("source", source);
    expect(released).toEqual(["b"]);
  });

  it("answers a short question during a long one, which reports progress and can be cancelled", async () => {
    const { ask, replies } = conversation();
    const controller = new AbortController();
    const onProgress = vi.fn();
    const endless = ask("count", SOURCE, { args: Number.POSITIVE_INFINITY, signal: controller.signal, onProgress });
    await vi.waitFor(() => expect(onProgress).toHaveBeenCalled());
    expect(await ask("count", SOURCE, { args: 3 })).toBe(3);
    controller.abort();
    await expect(endless).rejects.toThrow(/abort/);
    await ask("source", SOURCE);
    expect(replies.map(({ kind }) => kind).filter((kind) => kind !== "progress")).toEqual([
      "done",
      "cancelled",
      "done",
    ]);
  });

  it("reports a query or a load that throws, and carries on", async () => {
    const { ask } = conversation();
    const crash = { text: "crash" };
    await expect(ask("fail", SOURCE)).rejects.toThrow("No such node.");
    await expect(ask("source", crash)).rejects.toThrow("Out of memory.");
    await expect(ask("source", crash)).rejects.toThrow("Out of memory.");
    expect(await ask("count", SOURCE, { args: 1 })).toBe(1);
  });

  it("waits for code that a load fetches, and reports a fetch that fails", async () => {
    const { ask } = conversation();
    expect(await ask("source", { text: "fetches" })).toEqual({ text: "fetches" });
    await expect(ask("source", { text: "offline" })).rejects.toThrow("Failed to fetch.");
  });

  it("replaces a worker that ignores a cancel, and asks the new one what was left", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const { ask, ports } = conversation({ deafWorkers: 1 });
    const controller = new AbortController();
    const cancelled = ask("source", SOURCE, { signal: controller.signal });
    const kept = ask("count", SOURCE, { args: 2 });
    controller.abort();
    await expect(cancelled).rejects.toThrow(/abort/);
    vi.advanceTimersByTime(PATIENCE_MS);
    expect(await kept).toBe(2);
    expect(ports[0]?.terminate).toHaveBeenCalled();
  });
});
