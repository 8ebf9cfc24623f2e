export interface Progress {
  done: number;
  total: number;
  /** What is known of the result by now, in the result's shape. */
  soFar?: unknown;
}

/** Long work as a generator, so that a worker can report on it and drop it between any two yields. */
export type Task<Result> = Generator<Progress, Result, void>;

export function finish<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}
