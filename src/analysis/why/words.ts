import type { ScorePlugin } from "../../model/explanation.ts";

/** With a true minus sign. */
export function signed(points: number): string {
  if (points === 0) return "0";
  return points > 0 ? `+${points}` : `−${-points}`;
}

/** A plugin's label, for the middle of a sentence. */
export function nounOf({ label }: ScorePlugin): string {
  return label.replace(/^[A-Z](?=[a-z])/, (initial) => initial.toLowerCase());
}

export function capitalized(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
