import { type Change, type Patched, patch } from "../../manifest/patch.ts";
import type { Reading } from "../registry.ts";

/** The run lends only its dump: the text may have moved on since it was read. */
export function patchText({ source }: Reading, { text, changes }: { text: string; changes: Change[] }): Patched {
  return patch(text, changes, { dump: source.dump });
}
