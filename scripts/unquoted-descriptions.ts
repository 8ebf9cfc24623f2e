// A field's description is for the editor, which has its own copy of the schemas. The engine quotes only that of a
// required field, when it is missing, so the site's worker is built without the others.
import { fileURLToPath } from "node:url";
import { normalizePath, type Plugin, parseSync, Visitor } from "vite";
import { SCHEMAS } from "../src/manifest/schema/kinds.ts";
import type { Schema } from "../src/manifest/schema/schema.ts";

const FOLDER = normalizePath(fileURLToPath(new URL("../src/manifest/schema/", import.meta.url)));

function partsOf(schema: Schema): Iterable<Schema> {
  if (schema.type === "struct") return schema.fields.values();
  if (schema.type === "kinds") return schema.kinds.values();
  if (schema.type === "list") return [schema.items];
  return schema.type === "dictionary" ? [schema.values] : [];
}

function unquoted(): Set<string | undefined> {
  const schemas = new Set(Object.values(SCHEMAS));
  for (const schema of schemas) for (const part of partsOf(schema)) schemas.add(part);
  const quoted = [...schemas]
    .flatMap((schema) => (schema.type === "struct" ? schema.required.map((key) => schema.fields.get(key)) : []))
    .map((field) => field?.description)
    .join("\n");
  return new Set([...schemas].map(({ description = "" }) => description).filter((one) => !quoted.includes(one)));
}

export function withoutUnquotedDescriptions(): Plugin {
  const needless = unquoted();
  return {
    name: "without-unquoted-descriptions",
    enforce: "pre",
    transform(code: string, id: string): string | undefined {
      if (!id.startsWith(FOLDER)) return undefined;
      let blanked = code;
      new Visitor({
        Literal({ value, start, end }): void {
          if (typeof value === "string" && needless.has(value))
            blanked = blanked.slice(0, start) + '""'.padEnd(end - start) + blanked.slice(end);
        },
      }).visit(parseSync(id, code).program);
      return blanked;
    },
  };
}
