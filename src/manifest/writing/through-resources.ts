// An operator puts back whatever is changed in the objects that it makes, so such a change goes to its resource.
import { idOf, type ObjectId } from "../../model/field.ts";
import { nameOfKind, RESOURCE_KINDS } from "../../model/kinds.ts";
import type { KubeObject } from "../../model/objects.ts";
import { editableAs, linksTo, provenanceOf } from "../../model/provenance.ts";
import { readDump } from "../dumps/dump.ts";
import { resourcesAmong } from "../operators/expand.ts";
import { type ReadOptions, readManifest } from "../read.ts";
import { valueAt } from "../text/value.ts";
import type { Change } from "./change.ts";

/** Only to spare most texts a second reading. `kinds` is the Scenario's field. */
const MAY_HOLD_RESOURCE = new RegExp(`\\b(${[...RESOURCE_KINDS.map(nameOfKind), "kinds"].join("|")})\\b`);

function inResource(
  change: Change,
  objects: ReadonlyMap<ObjectId, KubeObject>,
  seeded: Set<object>,
): Change[] | string {
  const object = "field" in change ? objects.get(change.field.object) : undefined;
  const resource = object && provenanceOf(object).madeBy?.resource;
  if (change.op === "add" || !object || !resource) return [change];
  const field = editableAs(object, change.field.path);
  const to = change.op === "move" ? editableAs(object, change.to) : field;
  if (!field || to?.object !== field.object) {
    const [kind = "", , name] = resource.split("/");
    return `The ${nameOfKind(kind)} ${name} has no field for that. Change it in the text.`;
  }
  // What the operator assumes is written out first, or the change would stand alone in its place.
  const assumptions = linksTo(object, change.field.path).flatMap((link): Change[] => {
    const isLeftOut = valueAt(objects.get(link.field.object), link.field.path) === undefined;
    if (link.assumed === undefined || !isLeftOut || seeded.has(link)) return [];
    seeded.add(link);
    return [{ op: "set", field: link.field, value: link.assumed }];
  });
  return [...assumptions, change.op === "move" ? { ...change, field, to: to.path } : { ...change, field }];
}

export function throughResources(
  changes: readonly Change[],
  text: string,
  options: ReadOptions,
): readonly Change[] | { refusal: string } {
  if (!MAY_HOLD_RESOURCE.test(text) && resourcesAmong(readDump(options.dump).objects).length === 0) return changes;
  const objects = new Map(readManifest(text, options).objects.map((object) => [idOf(object), object]));
  const seeded = new Set<object>();
  const direct = changes.map((change) => inResource(change, objects, seeded));
  const refusal = direct.find((one) => typeof one === "string");
  return refusal === undefined ? (direct as Change[][]).flat() : { refusal };
}
