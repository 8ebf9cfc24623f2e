export const DISRUPTIONS = ["rollout", "drain", "nodeLoss", "zoneLoss"] as const;
export type Disruption = (typeof DISRUPTIONS)[number];
