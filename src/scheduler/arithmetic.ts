export const MAX_SCORE = 100;

/** Go's int64 `part * scale / whole`, exact even where the product leaves the safe integers. */
export function scaled(part: number, whole: number, scale = MAX_SCORE): number {
  const product = part * scale;
  if (product <= Number.MAX_SAFE_INTEGER) return Math.trunc(product / whole);
  return Number((BigInt(part) * BigInt(scale)) / BigInt(whole));
}

export function maxOf(scores: Float64Array, floor = Number.NEGATIVE_INFINITY): number {
  let max = floor;
  for (let i = 0; i < scores.length; i++) if (scores[i]! > max) max = scores[i]!;
  return max;
}

export function minOf(scores: Float64Array, ceiling = Number.POSITIVE_INFINITY): number {
  let min = ceiling;
  for (let i = 0; i < scores.length; i++) if (scores[i]! < min) min = scores[i]!;
  return min;
}

/** The division comes first and is a float's, as upstream has it: 29 of 100 gives 28. */
export function rescale(scores: Float64Array, min: number, max: number, top: number): void {
  if (max === min) scores.fill(0);
  else for (let i = 0; i < scores.length; i++) scores[i] = Math.trunc(top * ((scores[i]! - min) / (max - min)));
}

export function scaleToMax(scores: Float64Array, direction: "higher is better" | "lower is better"): void {
  const max = maxOf(scores, 0);
  for (let i = 0; i < scores.length; i++) {
    const share = max === 0 ? 0 : scaled(scores[i]!, max);
    scores[i] = direction === "higher is better" ? share : MAX_SCORE - share;
  }
}
