import { listOf, plural } from "../../model/phrase.ts";
import type { Upgrade } from "./upgrade.ts";

export function upgradeSentence({ from, to, moved, changes }: Upgrade): string {
  if (moved === 0) return `No pod lands elsewhere on ${to} than on ${from}.`;
  const causes = changes.filter((change) => change.moved > 0).map(({ plugin, release }) => `${plugin} in ${release}`);
  const pods = `${plural(moved, "pod")} ${moved === 1 ? "lands" : "land"}`;
  return `${pods} elsewhere on ${to} than on ${from}, through ${listOf([...new Set(causes)])}.`;
}
