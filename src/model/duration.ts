import type { Duration } from "./scenario.ts";

const UNITS: Readonly<Record<string, number>> = { h: 3600, m: 60, s: 1 };

/** Whole seconds; NaN if it is no duration. */
export function parseDuration(duration: Duration): number {
  if (!/^(0|(\d+(\.\d+)?[hms])+)$/.test(duration)) return Number.NaN;
  let seconds = 0;
  for (const [, amount, unit = ""] of duration.matchAll(/([\d.]+)([hms])/g))
    seconds += Number(amount) * (UNITS[unit] ?? 0);
  return Math.round(seconds);
}

export function formatDuration(seconds: number): Duration {
  const parts = { h: Math.floor(seconds / 3600), m: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  return (
    Object.entries(parts)
      .map(([unit, amount]) => (amount > 0 ? amount + unit : ""))
      .join("") || "0s"
  );
}
