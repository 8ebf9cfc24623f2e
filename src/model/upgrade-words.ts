// All that is said of a pool's upgrade.
import { plural, shortName } from "./phrase.ts";
import type { UpgradedWorkload, UpgradeOutcome } from "./upgrade.ts";

export function poolUpgradeSentence({ pool, nodes, replaced, stuckAt, forced }: UpgradeOutcome): string {
  if (stuckAt)
    return `The upgrade of ${pool} sticks at ${stuckAt}, with ${replaced} of ${plural(nodes, "node")} replaced.`;
  const but = forced.length > 0 ? `, but only by deleting ${plural(forced.length, "pod")} against a budget` : "";
  return `The upgrade of ${pool} replaces ${nodes === 1 ? "its node" : `all ${nodes} nodes`}${but}.`;
}

function times(count: number): string {
  return ["never", "once", "twice"][count] ?? `${count} times`;
}

function movesWords({ moves }: UpgradedWorkload): string {
  const counts = Object.values(moves);
  const [fewest, most] = [
    counts.reduce((a, b) => Math.min(a, b), counts[0] ?? 0),
    counts.reduce((a, b) => Math.max(a, b), 0),
  ];
  if (most === 0) return "not replaced";
  return `${plural(counts.length, "pod")}, ${fewest === most ? times(most) : `up to ${times(most)}`}`;
}

/** The head, and then a row for each workload. */
export function upgradeCells({ workloads }: UpgradeOutcome): string[][] {
  const rows = workloads.map((row) => {
    const counts = Object.values(row.zones);
    const zones = counts.length > 1 ? `${counts.join(" + ")}, skew ${row.skew}` : "–";
    return [shortName(row.workload), `${row.fewest}/${row.replicas}`, movesWords(row), zones];
  });
  return rows.length > 0 ? [["Workload", "Fewest up", "Moved", "By zone after"], ...rows] : [];
}
