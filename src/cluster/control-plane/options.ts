import type { ScenarioSpec } from "../../model/scenario.ts";

export interface SimulationOptions {
  /** Overrides the scenario's. */
  seed?: number;
  /** `ties[i]` wins decision i if, and only if, it has the top score. */
  ties?: readonly (string | null)[];
  /** False ignores the ties that the scenario pins. */
  pinned?: boolean;
  /** Overrides the scenario's. */
  arrival?: ScenarioSpec["arrival"];
}
