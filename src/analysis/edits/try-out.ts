import type { Manifest } from "../../manifest/manifest.ts";
import { applyEdits, type Change, patch } from "../../manifest/patch.ts";
import { readManifest } from "../../manifest/read.ts";
import { isError } from "../../model/diagnostic.ts";
import type { ScenarioSource } from "../run/load.ts";
import type { Refused } from "./edit.ts";

/** The text with the changes made, once read. Reading it is what checks the names and amounts that a user typed. */
export function tryOut({ text, dump }: ScenarioSource, changes: readonly Change[]): Manifest | Refused {
  const patched = patch(text, changes, { dump });
  if ("refusal" in patched) return patched;
  const manifest = readManifest(applyEdits(text, patched.edits), { dump });
  const error = manifest.diagnostics.find(isError);
  return error ? { refusal: error.message } : manifest;
}
