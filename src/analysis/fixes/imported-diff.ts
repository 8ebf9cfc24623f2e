import { applyEdits, patch } from "../../manifest/patch.ts";
import { readManifest } from "../../manifest/read.ts";
import { idOf } from "../../model/field.ts";
import type { Subject } from "../run/rerun.ts";
import { type DiffHunk, hunksBetween } from "./diff.ts";

/**
 * A fix to an imported object copies all of it into the text, which would bury the change. This is the change against
 * such a copy; undefined for a fix that copies nothing.
 */
export function changeToImported(
  { source: { text, dump }, manifest }: Subject,
  mended: string,
): DiffHunk[] | undefined {
  if (dump === undefined) return undefined;
  const after = readManifest(mended, { dump });
  const copied = manifest.objects.filter((object) => !manifest.isInText(idOf(object)) && after.isInText(idOf(object)));
  if (copied.length === 0) return undefined;
  const patched = patch(
    text,
    copied.map((object) => ({ op: "add", object })),
    { dump },
  );
  return "edits" in patched ? hunksBetween(applyEdits(text, patched.edits), mended) : undefined;
}
