// What the user wrote, as against what was read from a cluster. Answers deal with it first.
import { isStored } from "../../manifest/dumps/edited.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { idOf, type ObjectId } from "../../model/field.ts";
import { provenanceOf } from "../../model/provenance.ts";

/** A dump may lie under the text or stand in it. Over one that lies under it, all of the text is the user's. */
export function ownObjects({ objects, isInText }: Manifest): Set<ObjectId> {
  const isOverDump = objects.some((object) => object.kind === "Node" && !isInText(idOf(object)));
  const candidates = isOverDump
    ? objects
    : objects.filter((object) => !isStored(object) && !provenanceOf(object).isAsFound);
  return new Set(candidates.map(idOf).filter(isInText));
}
