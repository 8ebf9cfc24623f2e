export const DISRUPTIONS = ["rollout", "drain", "nodeLoss", "zoneLoss", "scaleUp"] as const;
export type Disruption = (typeof DISRUPTIONS)[number];

/** The columns of a table. Only an autoscaled workload is scaled up. */
export function disruptionsIn(rows: readonly { cells: Partial<Record<Disruption, unknown>> }[]): Disruption[] {
  return DISRUPTIONS.filter((disruption) => disruption !== "scaleUp" || rows.some(({ cells }) => cells.scaleUp));
}
