// Vite's own `build.license` sees only the page's bundle, and each worker is bundled apart.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

/** The service worker is made of these after the bundles are written. */
const WORKBOX = ["core", "precaching", "routing", "strategies"].map((name) => `node_modules/workbox-${name}`);

function sectionOn(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice|thirdpartynotices)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`## ${name} - ${version} (${license})`, ...texts].join("\n\n");
}

/** `gather` goes into each worker's build, and `write` into the page's. */
export function siteLicenses(fileName: string): { gather(): Plugin; write(): Plugin } {
  const folders = new Set(WORKBOX);

  function note(moduleIds: readonly string[]): void {
    for (const id of moduleIds) {
      const folder = /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0];
      if (folder) folders.add(folder);
    }
  }

  return {
    gather: () => ({ name: "gather-licenses", renderChunk: (_code, { moduleIds }) => note(moduleIds) }),
    write: () => ({
      name: "write-licenses",
      renderChunk: (_code, { moduleIds }) => note(moduleIds),
      generateBundle(): void {
        const sections = [...new Set([...folders].map(sectionOn))].sort();
        const source = `# Licenses\n\nThe site bundles these packages.\n\n${sections.join("\n\n")}\n`;
        this.emitFile({ type: "asset", fileName, source });
      },
    }),
  };
}
