// js-yaml is one module, so whatever any chunk uses of it would be in the worker's first script. The one file that writes
// YAML gets a copy of its own, and each copy keeps only what is used of it. That file passes it no schema or tag.
import type { Plugin } from "vite";

export function yamlWriterApart(): Plugin {
  return {
    name: "yaml-writer-apart",
    enforce: "pre",
    async resolveId(source: string, importer: string | undefined) {
      if (source !== "js-yaml" || !importer?.endsWith("/src/manifest/text/render.ts")) return undefined;
      const library = await this.resolve(source, importer);
      return library && { ...library, id: `${library.id}?writer` };
    },
  };
}
