export interface Progress {
  done: number;
  total: number;
}

/** Long work as a generator, so that a worker can report on it and drop it between any two yields. */
export type Task<Result> = Generator<Progress, Result, void>;

export function finish<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}
