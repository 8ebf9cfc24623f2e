import { shrinkDump, Unshrinkable } from "../manifest/dumps/shrink.ts";
import { isBundle } from "../manifest/dumps/sniff.ts";
import { LIMITS } from "../model/limits.ts";
import { readScenarioBundle } from "../scenario/file.ts";
import { type Saved, Unreadable } from "../scenario/saved.ts";

export interface InputFile {
  name: string;
  text: string;
  /** For a file that was stripped as it was read: the line of the file that a line of `text` came from. */
  lineBefore?(line: number): number;
}

/** Reads a file or a pipe. One that turns out to be long is stripped from its start, so it is never whole in memory. */
export async function readPieces(name: string, pieces: AsyncIterable<string>): Promise<InputFile> {
  const iterator = pieces[Symbol.asyncIterator]();
  let text = "";
  for (let isWhole = false; text.length <= LIMITS.wholeFileLength || isWhole; ) {
    const { done, value } = await iterator.next();
    if (done) return { name, text };
    isWhole ||= text === "" && isBundle(value);
    text += value;
  }
  async function* all(): AsyncGenerator<string> {
    yield text;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  try {
    return { name, ...(await shrinkDump(all())) };
  } catch (error) {
    throw error instanceof Unshrinkable ? new Error(`${name}:${error.line}: ${error.message}`) : error;
  }
}

/** A scenario that the page saved with its imported cluster counts as two files, the cluster first. */
export function unbundled(file: InputFile): InputFile[] {
  const { name, text } = file;
  if (file.lineBefore) return [file];
  try {
    const saved: Saved = readScenarioBundle(text) ?? { text };
    const own = { name, text: saved.text };
    return saved.dump ? [{ name: `${name} (cluster)`, text: saved.dump }, own] : [own];
  } catch (error) {
    throw error instanceof Unreadable ? new Error(`${name} ${error.message}`) : error;
  }
}
