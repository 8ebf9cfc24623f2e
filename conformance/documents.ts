// The recorder reads scenarios without the product's own reader, so that the two cannot share a mistake.
import { boolYaml11Tag, CORE_SCHEMA, dump, loadAll, mergeTag } from "js-yaml";
import type { KubeObject } from "../src/model/objects.ts";

export function parseDocuments(source: string): KubeObject[] {
  return loadAll(source, { schema: CORE_SCHEMA.withTags(boolYaml11Tag, mergeTag) }).filter(Boolean) as KubeObject[];
}

export function printDocuments(objects: readonly object[]): string {
  // The trip through JSON drops undefined fields and unshares objects, which would become anchors.
  return objects.map((object) => dump(JSON.parse(JSON.stringify(object)))).join("---\n");
}
