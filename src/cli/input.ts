import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { type InputFile, readPieces, unbundled } from "../api/saved-file.ts";
import { progress } from "./progress.ts";

export interface FilePosition {
  file: string;
  line: number;
}

/** The files of a command line, as the one text that the library takes. */
export interface Input {
  text: string;
  files: readonly string[];
  /** Whether `text` is one file as it was written, so that its lines and offsets need no `locate`. */
  isVerbatim: boolean;
  /** Where a line of `text` stands in the files. */
  locate(line: number): FilePosition;
}

/** UTF-8, or UTF-16 where a byte order mark says so, as it does after PowerShell's `>`. */
export async function* decoded(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let length = 0;
  for await (const chunk of bytes) {
    length += chunk.length;
    progress.show(`Reading, ${Math.round(length / 1e6)} MB so far,`);
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    yield decoder.decode(chunk, { stream: true });
  }
  yield decoder?.decode() ?? "";
}

async function readOne(path: string): Promise<InputFile> {
  const name = path === "-" ? "<stdin>" : path;
  try {
    return await readPieces(
      name,
      decoded(path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 })),
    );
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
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
    isVerbatim: files.length === 1 && !files[0]?.lineBefore,
    locate(line: number): FilePosition {
      let [index, rest] = [0, line];
      // The separator counts with the file before it, since that is where an unclosed bracket is noticed.
      for (; index < lengths.length && rest > lengths[index]! + 1; index++) rest -= lengths[index]! + 1;
      const { name, lineBefore } = files[index]!;
      return { file: name, line: lineBefore?.(rest) ?? rest };
    },
  };
}

/** A folder stands for the manifests in it, at any depth. */
async function pathsIn(path: string): Promise<string[]> {
  const isFolder = path !== "-" && (await stat(path).catch(() => undefined))?.isDirectory();
  if (!isFolder) return [path];
  const names = await readdir(path, { recursive: true });
  const isManifest = (name: string): boolean =>
    /\.(ya?ml|json)$/i.test(name) && !name.split(sep).some((part) => part.startsWith("."));
  return names
    .filter(isManifest)
    .sort()
    .map((name) => join(path, name));
}

export async function readFiles(paths: readonly string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  for (const given of paths) for (const path of await pathsIn(given)) files.push(...unbundled(await readOne(path)));
  return files;
}

export async function readInput(paths: readonly string[]): Promise<Input> {
  const files = await readFiles(paths);
  // Most likely the command before the pipe failed, and a CI job must not pass on that.
  if (files.every(({ text }) => !/\S/.test(text))) throw new Error("the input is empty");
  return joinFiles(files);
}
