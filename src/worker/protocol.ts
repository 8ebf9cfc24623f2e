import type { Progress } from "../model/task.ts";

/** All that a run depends on. A worker knows a source by its identity, so make a new one only for new content. */
export interface Source {
  readonly text: string;
  /** An imported cluster, stripped, as JSON. */
  readonly dump?: string | undefined;
}

/** A task that may also yield a promise, to rest until that is settled. */
export type WorkerTask<Result> = Generator<Progress | Promise<void>, Result, void>;

/** Sources and requests are numbered by the client. */
export type Request =
  /** A number for `dump` names an earlier source that has the same one. */
  | { kind: "define"; source: number; text: string; dump: string | number | undefined }
  | { kind: "forget"; source: number }
  | { kind: "ask"; id: number; query: string; args: unknown; source: number; baseline: number | undefined }
  | { kind: "cancel"; id: number };

/** Every request ends exactly once, with anything but `progress`. */
export type Reply = { id: number } & (
  | { kind: "progress"; progress: Progress }
  | { kind: "done"; result: unknown }
  | { kind: "failed"; message: string }
  | { kind: "cancelled" }
);
