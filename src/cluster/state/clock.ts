import type { KubeObject } from "../../model/objects.ts";

/** A run has no clock to ask, so it takes the present to be no earlier than this. */
const EARLIEST_PRESENT = Date.parse("2026-12-01T00:00:00Z") / 1000;

export function secondsOf(timestamp: string | undefined): number | undefined {
  const seconds = timestamp ? Date.parse(timestamp) / 1000 : Number.NaN;
  return Number.isNaN(seconds) ? undefined : seconds;
}

/** When the run begins: at the last creation or start that the objects tell of. */
export function presentOf(objects: readonly KubeObject[]): number {
  let latest = "";
  for (const object of objects) {
    if (object.kind !== "Pod" && object.kind !== "Node") continue;
    const started = object.kind === "Pod" ? object.status?.startTime : undefined;
    const timestamp = started ?? object.metadata.creationTimestamp ?? "";
    if (timestamp > latest) latest = timestamp;
  }
  return Math.max(EARLIEST_PRESENT, secondsOf(latest) ?? 0);
}
