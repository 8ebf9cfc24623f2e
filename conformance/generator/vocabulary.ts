// Few names, so that random selectors often match something.
export const APPS = ["web", "db", "cache", "queue"] as const;
export const ZONES = ["a", "b", "c"] as const;
export const REGIONS = ["east", "west"] as const;
export const GPU = "example.com/gpu";
export const SECOND_SCHEDULER = "second-scheduler";
export const RUNTIME_CLASS = "sandbox";

/** Padded, because the real scheduler meets nodes in the order of their names. */
export function nodeName(index: number): string {
  return `n${String(index).padStart(3, "0")}`;
}
