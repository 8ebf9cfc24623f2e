import { plural } from "../../model/phrase.ts";
import { cannotTell } from "../findings/unchecked.ts";
import type { Fixes } from "./fixes.ts";

export function fixesSentence({ problems, fixes, tried, seeds, unchecked }: Omit<Fixes, "notes">): string {
  if (problems.length === 0 && unchecked.length > 0) return `Nothing to fix was found, but ${cannotTell(unchecked)}.`;
  if (problems.length === 0) return "Nothing to fix: no pod is Pending, nothing sticks and no expectation fails.";
  if (tried === 0) return "No small edit is known for this.";
  if (fixes.length === 0) return `No small edit works: ${plural(tried, "was", "were")} tried.`;
  return `${plural(fixes.length, "fix works", "fixes work")}, of ${plural(tried, "edit")} tried. Each was run with ${plural(seeds, "seed")}.`;
}
