export interface Progress {
  done: number;
  total: number;
  /** What is known of the result by now, in the result's shape. */
  soFar?: unknown;
}

/** Long work as a generator, so that a worker can report on it and drop it between any two yields. */
export type Task<Result> = Generator<Progress, Result, void>;

let watcher: ((progress: Progress) => void) | undefined;

/** Hears how each task that is run to its end goes, so that every command can show it. No result depends on it. */
export function watchProgress(listener: (progress: Progress) => void): void {
  watcher = listener;
}

export function finish<Result>(task: Task<Result>): Result {
  // A task may finish a smaller one within it, whose progress is not the whole's.
  const listener = watcher;
  watcher = undefined;
  try {
    for (;;) {
      const step = task.next();
      if (step.done) return step.value;
      listener?.(step.value);
    }
  } finally {
    watcher = listener;
  }
}
