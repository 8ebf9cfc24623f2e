import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { type InputFile, unbundled } from "../api/saved-file.ts";

export interface FilePosition {
  file: string;
  line: number;
}

/** The files of a command line, as the one text that the library takes. */
export interface Input {
  text: string;
  files: readonly string[];
  /** Where a line of `text` stands in the files. */
  locate(line: number): FilePosition;
}

async function readOne(path: string): Promise<InputFile> {
  const name = path === "-" ? "<stdin>" : path;
  try {
    // UTF-8, or UTF-16 where a byte order mark says so, as it does after PowerShell's `>`.
    return { name, text: legacyHookDecode(await (path === "-" ? buffer(process.stdin) : readFile(path))) };
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new Error(`cannot read ${name}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
  }
}

function countLines(text: string): number {
  const breaks = /\r\n?|\n/g;
  let count = 0;
  while (breaks.test(text)) count++;
  return count;
}

export function joinFiles(files: readonly InputFile[]): Input {
  const parts = files.map(({ text }, index) =>
    text.endsWith("\n") || index === files.length - 1 ? text : `${text}\n`,
  );
  const lengths = parts.slice(0, -1).map(countLines);
  return {
    text: parts.join("---\n"),
    files: files.map(({ name }) => name),
    locate(line: number): FilePosition {
      let [index, rest] = [0, line];
      // The separator counts with the file before it, since that is where an unclosed bracket is noticed.
      for (; index < lengths.length && rest > lengths[index]! + 1; index++) rest -= lengths[index]! + 1;
      return { file: files[index]!.name, line: rest };
    },
  };
}

export async function readInput(paths: readonly string[]): Promise<Input> {
  const files: InputFile[] = [];
  for (const path of paths) files.push(...unbundled(await readOne(path)));
  // Most likely the command before the pipe failed, and a CI job must not pass on that.
  if (files.every(({ text }) => !/\S/.test(text))) throw new Error("the input is empty");
  return joinFiles(files);
}
