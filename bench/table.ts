export interface Cost {
  seconds: number;
  /** The whole process's peak resident memory. */
  megabytes: number;
}

export type Row = readonly [work: string, measured: string, target: string];

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function duration(seconds: number): string {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
}

export function times(value: number, base: number): string {
  return `${(value / base).toFixed(1)}×`;
}

/** As Markdown, ready for docs/speed.md. */
export function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function describeCost({ seconds, megabytes }: Cost): string {
  return `${duration(seconds)}, ${Math.round(megabytes)} MB`;
}

export function describeGrowth(before: Cost, after: Cost): string {
  const [time, memory] = [times(after.seconds, before.seconds), times(after.megabytes, before.megabytes)];
  return `${describeCost(after)}: ${time} the time, ${memory} the memory`;
}
