import { DEFAULT_VERSION } from "../../model/releases.ts";
import type { ScenarioSpec } from "../../model/scenario.ts";
import { AUTOSCALER_VERSIONS } from "../../model/versions.ts";
import type { Sides } from "./compare.ts";

const RELEASES: ((scenario: ScenarioSpec) => string)[] = [
  ({ scheduler = DEFAULT_VERSION }) => `Kubernetes ${scheduler}`,
  ({ autoscaler }) => `Autoscaler ${autoscaler?.version ?? AUTOSCALER_VERSIONS[0]}`,
];

/** Sides that follow different releases are named after them. */
export function releaseTitles(before: ScenarioSpec, after: ScenarioSpec): Sides<string> | undefined {
  const titleOf = RELEASES.find((release) => release(before) !== release(after));
  return titleOf && { before: titleOf(before), after: titleOf(after) };
}
