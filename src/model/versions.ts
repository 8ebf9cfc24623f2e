export const SCHEDULER_VERSIONS = ["1.34", "1.36", "1.5", "1.4"] as const;

export type SchedulerVersion = (typeof SCHEDULER_VERSIONS)[number];

export const AUTOSCALER_VERSIONS = ["1.34", "1.31", "0.5.2"] as const;

export type AutoscalerVersion = (typeof AUTOSCALER_VERSIONS)[number];
