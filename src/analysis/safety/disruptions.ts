export const DISRUPTIONS = ["rollout", "drain", "nodeLoss", "zoneLoss", "scaleUp", "upgrade"] as const;
export type Disruption = (typeof DISRUPTIONS)[number];

/** The columns of a table. Only an autoscaled workload is scaled up, and only a pool is upgraded. */
export function disruptionsIn(rows: readonly { cells: Partial<Record<Disruption, unknown>> }[]): Disruption[] {
  return DISRUPTIONS.filter(
    (disruption) =>
      (disruption !== "scaleUp" && disruption !== "upgrade") || rows.some(({ cells }) => cells[disruption]),
  );
}
