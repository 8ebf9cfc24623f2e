import { setTimeout as sleep } from "node:timers/promises";

type Nothing = undefined | null | false;

/** Asks `probe` again and again until it has an answer. */
export async function until<Value>(
  what: string,
  probe: () => Value | Nothing | Promise<Value | Nothing>,
  { seconds = 180, everyMs = 20 } = {},
): Promise<Value> {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(everyMs)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}
