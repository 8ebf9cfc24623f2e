import { type Change, type Patched, patch } from "../../manifest/patch.ts";
import type { LoadedSource } from "../loaded-source.ts";

/** The run lends only its dump: the text may have moved on since it was read. */
export function patchText({ source }: LoadedSource, { text, changes }: { text: string; changes: Change[] }): Patched {
  return patch(text, changes, { dump: source.dump });
}
