// The site's build puts a stand-in where the first script imports a function that rest.ts lists.

type Rest = typeof import("./rest.ts");

let rest: Rest | undefined;
let misses = 0;

/** The work that meets it is thrown away, and begun again after `fetchRest`. */
export class NotFetched extends Error {}

export function hasRest(): boolean {
  return rest !== undefined;
}

export async function fetchRest(): Promise<void> {
  rest = await import("./rest.ts");
}

export function standIn(name: keyof Rest): (...args: unknown[]) => unknown {
  return (...args) => {
    if (rest) return Reflect.apply(rest[name], undefined, args);
    misses++;
    throw new NotFetched(name);
  };
}

/** Refuses the result of work that met a stand-in, even if it caught the error and went on. */
export function withNothingMissed<Result>(work: () => Result): Result {
  const before = misses;
  const result = work();
  if (misses > before) throw new NotFetched();
  return result;
}
