import { checkVersion, FORMAT_VERSION, packSaved, parseJson, type Saved, unpackSaved } from "./saved.ts";

const MARK = /^\uFEFF?\s*\{\s*"affinityPlayground"\s*:/;

/** A text alone is saved as it is, for kubectl and the command to read. With a dump or a baseline it is bundled. */
export function writeScenarioFile(saved: Saved): { extension: string; content: string } {
  if (saved.dump === undefined && !saved.baseline) {
    return { extension: /^\s*\{\s*"/.test(saved.text) ? "json" : "yaml", content: saved.text };
  }
  const bundle = { affinityPlayground: FORMAT_VERSION, ...packSaved(saved) };
  return { extension: "playground.json", content: `${JSON.stringify(bundle, null, 2)}\n` };
}

/** Undefined for any file but a bundle; throws `Unreadable` for a bad one. */
export function readScenarioBundle(content: string): Saved | undefined {
  if (!MARK.test(content)) return undefined;
  const bundle = parseJson(content.trimStart()) as { affinityPlayground: unknown };
  checkVersion(bundle.affinityPlayground);
  return unpackSaved(bundle);
}
