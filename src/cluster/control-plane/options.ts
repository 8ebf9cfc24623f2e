import type { ScenarioSpec } from "../../model/scenario.ts";
import type { Traits } from "../../model/traits.ts";
import type { UserPlugin } from "../../model/user-plugin.ts";

/** What is fixed before the cluster starts. */
export interface ControlPlaneOptions {
  plugins?: readonly UserPlugin[];
  /** In place of those of the scenario's release, to try what one change between releases does. */
  traits?: Traits;
}

export interface SimulationOptions extends ControlPlaneOptions {
  /** Overrides the scenario's. */
  seed?: number;
  /** `ties[i]` wins decision i if, and only if, it has the top score. */
  ties?: readonly (string | null)[];
  /** False ignores the ties that the scenario pins. */
  pinned?: boolean;
  /** Overrides the scenario's. */
  arrival?: ScenarioSpec["arrival"];
}
