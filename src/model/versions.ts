import { KUBERNETES_RELEASES, type SchedulerVersion } from "./releases.ts";

export type { SchedulerVersion };

/** The newest first. */
export const SCHEDULER_VERSIONS: readonly SchedulerVersion[] = KUBERNETES_RELEASES.map(
  ({ version }) => version,
).reverse();

export const AUTOSCALER_VERSIONS = ["1.34", "1.31", "0.5.2"] as const;

export type AutoscalerVersion = (typeof AUTOSCALER_VERSIONS)[number];
