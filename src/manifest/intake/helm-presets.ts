// The one-word settings from which charts build an affinity, as Bitnami's, Elastic's and the Prometheus charts do.
import type { Path } from "../../model/field.ts";
import { HOSTNAME, PREFERRED, REQUIRED } from "../../model/well-known.ts";
import { type Fields, isFields } from "../text/value.ts";

export interface Preset {
  /** In the values. */
  key: string;
  /** Within `affinity`. */
  path: Path;
  value: unknown;
}

const POD_PRESETS = [
  { key: "podAntiAffinityPreset", section: "podAntiAffinity", weight: 1 },
  { key: "podAffinityPreset", section: "podAffinity", weight: 1 },
  { key: "antiAffinity", section: "podAntiAffinity", weight: 1 },
  { key: "podAntiAffinity", section: "podAntiAffinity", weight: 100 },
];

function isStrength(value: unknown): value is "hard" | "soft" {
  return value === "hard" || value === "soft";
}

export function presetsOf(values: Fields, matchLabels: unknown): Preset[] {
  const presets = POD_PRESETS.filter(({ key }) => isStrength(values[key])).map(({ key, section, weight }): Preset => {
    const topologyKey = values[`${key}TopologyKey`] || values.topologyKey || HOSTNAME;
    const term = { labelSelector: { matchLabels }, topologyKey };
    const value =
      values[key] === "hard" ? { [REQUIRED]: [term] } : { [PREFERRED]: [{ weight, podAffinityTerm: term }] };
    return { key, path: [section], value };
  });
  const node = values.nodeAffinityPreset;
  if (!isFields(node) || !isStrength(node.type)) return presets;
  const term = { matchExpressions: [{ key: node.key, operator: "In", values: node.values }] };
  const value =
    node.type === "hard"
      ? { [REQUIRED]: { nodeSelectorTerms: [term] } }
      : { [PREFERRED]: [{ weight: 1, preference: term }] };
  return [...presets, { key: "nodeAffinityPreset", path: ["nodeAffinity"], value }];
}
