// All output leaves through here, so that no text from a scenario can move the cursor or recolour the screen.

import { progress } from "./progress.ts";

export const EXIT_STATUS = { passed: 0, failed: 1, badInput: 2 } as const;

const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** The escapes are JSON's own, so a line of JSON keeps its meaning. */
function printable(line: string): string {
  return line.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function write(stream: NodeJS.WriteStream, lines: readonly string[]): void {
  progress.erase();
  if (lines.length > 0) stream.write(`${lines.map(printable).join("\n")}\n`);
}

export function print(lines: readonly string[]): void {
  write(process.stdout, lines);
}

export function printErrors(lines: readonly string[]): void {
  write(process.stderr, lines);
}

export function printJson(data: object): void {
  print(JSON.stringify(data, null, 2).split("\n"));
}
