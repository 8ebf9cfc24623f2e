import { figure, listOf, plural } from "../../model/phrase.ts";
import type { Upgrade } from "./upgrade.ts";

export function upgradeSentence({ from, to, moved, pending, changes }: Upgrade): string {
  if (moved === 0) return `From ${from} to ${to} no pod moves.`;
  const causes = changes.filter((change) => change.moved > 0).map(({ plugin, release }) => `${plugin} in ${release}`);
  const pods = `${plural(moved, "pod")} ${moved === 1 ? "moves" : "move"}`;
  const more = pending.after - pending.before;
  const waiting = more === 0 ? "" : ` That leaves ${figure(Math.abs(more))} ${more > 0 ? "more" : "fewer"} Pending.`;
  return `From ${from} to ${to}, ${pods} because of ${listOf([...new Set(causes)])}.${waiting}`;
}
