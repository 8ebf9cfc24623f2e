import type { ReactNode } from "react";
import { looksOf } from "../../grid/palette.ts";
import type { Timeline } from "../../model/timeline.ts";

/** A workload's colour and shape, as the grid draws its pods. */
export function WorkloadMark({ timeline, workload }: { timeline: Timeline; workload: number }): ReactNode {
  const look = looksOf(timeline)[workload];
  return (
    <svg width="11" height="11" viewBox="-5.5 -5.5 11 11" aria-hidden="true" style={{ flex: "none" }}>
      <path d={look?.shape} fill={look?.colour} />
    </svg>
  );
}
