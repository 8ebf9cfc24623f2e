import type { Loaded } from "../analysis/run/loaded.ts";
import type { Progress, Task } from "../model/task.ts";
import type { LoadedSource } from "./loaded-source.ts";
import type { Reply, Request, Source, WorkerTask } from "./protocol.ts";
import type { Query } from "./registry.ts";
import { fetchRest, NotFetched, withNothingMissed } from "./stand-in.ts";

export interface Surroundings {
  load(source: Source): WorkerTask<Loaded>;
  findQuery(name: string): Promise<Query>;
  reply(reply: Reply): void;
  now(): number;
  /** Calls back once waiting messages have been delivered. */
  later(callback: () => void): void;
}

/** Requests share one load of a source: whichever has its turn drives it on. */
interface Entry {
  source: Source;
  loading?: WorkerTask<Loaded> | undefined;
  loaded?: Loaded | undefined;
}

interface Job {
  id: number;
  task: WorkerTask<unknown>;
  reportedAt: number;
  /** The result so far that was last sent. It may be large, so it is sent once. */
  sent?: unknown;
}

const SLICE_MS = 8;
const REPORT_MS = 100;

function isTask(value: unknown): value is Task<unknown> {
  return Object.prototype.toString.call(value) === "[object Generator]";
}

/** Runs requests in turns of a few milliseconds, newest first, so that a hover never waits for a long run. */
export function createHost({ load, findQuery, reply, now, later }: Surroundings): (request: Request) => void {
  const entries = new Map<number | undefined, Entry>();
  /** With the entries that each reads. */
  const unanswered = new Map<number, (Entry | undefined)[]>();
  const turns: Job[] = [];
  let awake = false;

  function end(last: Reply): void {
    if (!unanswered.has(last.id)) return;
    reply(last);
    unanswered.delete(last.id);
  }

  function fail(id: number, error: unknown): void {
    end({ id, kind: "failed", message: error instanceof Error ? error.message : String(error) });
  }

  function* read(entry: Entry): WorkerTask<LoadedSource> {
    while (!entry.loaded) {
      // Taken out for the step, so that a load which throws is not resumed.
      const loading = entry.loading ?? load(entry.source);
      entry.loading = undefined;
      const step = withNothingMissed(() => loading.next());
      if (step.done) entry.loaded = step.value;
      else {
        entry.loading = loading;
        yield step.value;
      }
    }
    return { ...entry.loaded, source: entry.source };
  }

  function* answer(query: Query, args: unknown, entry: Entry, baseline: Entry | undefined): WorkerTask<unknown> {
    try {
      const reading = yield* read(entry);
      if (baseline) reading.baseline = yield* read(baseline);
      const value = withNothingMissed(() => query(reading, args));
      return isTask(value) ? yield* value : value;
    } catch (error) {
      if (!(error instanceof NotFetched)) throw error;
      // The query may have been cut off in the middle of winding a run.
      entry.loaded = undefined;
      if (baseline) baseline.loaded = undefined;
      yield fetchRest();
      return yield* answer(query, args, entry, baseline);
    }
  }

  function takeTurn(job: Job): void {
    const deadline = now() + SLICE_MS;
    let step: IteratorResult<Progress | Promise<void>, unknown>;
    do step = job.task.next();
    while (!step.done && !(step.value instanceof Promise) && now() < deadline);
    if (step.done) {
      end({ id: job.id, kind: "done", result: step.value });
      return;
    }
    if (step.value instanceof Promise) {
      step.value.then(
        () => admit(job),
        (error: unknown) => fail(job.id, error),
      );
      return;
    }
    turns.push(job);
    if (now() - job.reportedAt < REPORT_MS) return;
    job.reportedAt = now();
    const { soFar, ...counts } = step.value;
    reply({ id: job.id, kind: "progress", progress: soFar === job.sent ? counts : step.value });
    job.sent = soFar;
  }

  function wake(): void {
    if (awake || turns.length === 0) return;
    awake = true;
    later(() => {
      awake = false;
      const job = turns.shift()!;
      try {
        if (unanswered.has(job.id)) takeTurn(job);
      } catch (error) {
        fail(job.id, error);
      }
      wake();
    });
  }

  function admit(job: Job): void {
    turns.unshift(job);
    wake();
  }

  async function begin({ id, query, args, source, baseline }: Request & { kind: "ask" }): Promise<void> {
    const [entry, other] = [entries.get(source), entries.get(baseline)];
    unanswered.set(id, [entry, other]);
    if (!entry) throw new Error(`Source ${source} was never defined.`);
    const task = answer(await findQuery(query), args, entry, other);
    admit({ id, task, reportedAt: now() });
  }

  function forget(source: number): void {
    const entry = entries.get(source);
    entries.delete(source);
    if (!entry || [...unanswered.values()].flat().includes(entry)) return;
    entry.loading?.return(undefined as never);
    entry.loaded?.release?.();
  }

  return (request) => {
    switch (request.kind) {
      case "define": {
        const dump = typeof request.dump === "number" ? entries.get(request.dump)?.source.dump : request.dump;
        entries.set(request.source, { source: { text: request.text, dump } });
        break;
      }
      case "forget":
        forget(request.source);
        break;
      case "ask":
        begin(request).catch((error: unknown) => fail(request.id, error));
        break;
      case "cancel":
        end({ id: request.id, kind: "cancelled" });
        break;
    }
  };
}
