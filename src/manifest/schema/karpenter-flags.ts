import type { KarpenterFlags } from "../../model/karpenter.ts";
import { format } from "./formats.ts";
import { choice, struct, text } from "./schema.ts";

export const karpenter = struct<KarpenterFlags>("Karpenter's flags, in camelCase.", {
  preferencePolicy: choice("Respect buys a node sooner than break a preference. Ignore disregards them.", [
    "Respect",
    "Ignore",
  ]),
  minValuesPolicy: choice("BestEffort lowers a minValues that cannot be met.", ["Strict", "BestEffort"]),
  featureGates: text(
    "Only SpotToSpotConsolidation is read.",
    format(
      /^\s*(\w+\s*=\s*(true|false)\s*(,\s*|$))*$/i,
      "gates such as SpotToSpotConsolidation=true, with commas between",
    ),
    ["SpotToSpotConsolidation=true"],
  ),
});
