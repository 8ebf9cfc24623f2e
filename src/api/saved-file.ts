import { readScenarioBundle } from "../scenario/file.ts";
import { type Saved, Unreadable } from "../scenario/saved.ts";

export interface InputFile {
  name: string;
  text: string;
}

/** A scenario that the page saved with its imported cluster counts as two files, the cluster first. */
export function unbundled({ name, text }: InputFile): InputFile[] {
  try {
    const saved: Saved = readScenarioBundle(text) ?? { text };
    const own = { name, text: saved.text };
    return saved.dump ? [{ name: `${name} (cluster)`, text: saved.dump }, own] : [own];
  } catch (error) {
    throw error instanceof Unreadable ? new Error(`${name} ${error.message}`) : error;
  }
}
