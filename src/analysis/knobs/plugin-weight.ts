import type { Change } from "../../manifest/patch.ts";
import type { PluginSet } from "../../model/configuration.ts";
import { type FieldRef, within } from "../../model/field.ts";

/** A plugin, and what its profile already says under `plugins.score`. */
export interface PluginEntry {
  name: string;
  scoreField: FieldRef;
  score: PluginSet;
}

/** A written weight of 0 means 1, so 0 disables the plugin's score. */
export function pluginWeightChanges({ name, scoreField, score }: PluginEntry, weight: number): Change[] {
  const indexIn = (list: keyof PluginSet): number => score[list]?.findIndex((plugin) => plugin.name === name) ?? -1;
  const removeFrom = (list: keyof PluginSet): Change[] => {
    if (indexIn(list) < 0) return [];
    const field = score[list]?.length === 1 ? within(scoreField, list) : within(scoreField, list, indexIn(list));
    return [{ op: "remove", field }];
  };
  if (weight === 0) {
    const isDisabled = score.disabled?.some((plugin) => plugin.name === name || plugin.name === "*");
    const disable: Change = { op: "append", field: within(scoreField, "disabled"), value: { name } };
    return [...(isDisabled ? [] : [disable]), ...removeFrom("enabled")];
  }
  if (indexIn("enabled") >= 0) {
    return [{ op: "set", field: within(scoreField, "enabled", indexIn("enabled"), "weight"), value: weight }];
  }
  return [{ op: "append", field: within(scoreField, "enabled"), value: { name, weight } }, ...removeFrom("disabled")];
}
