// What an `upgrade` or a `deschedule` step came to.

import type { DeschedulerEntry, DeschedulerPass, UpgradeOutcome } from "../api/planning.ts";
import { poolUpgradeSentence, upgradeCells } from "../api/planning-words.ts";
import { columns } from "./layout.ts";
import { podName } from "./pod-list.ts";

const MOST_ROWS = 30;

function capped(lines: readonly string[]): string[] {
  return [
    ...lines.slice(0, MOST_ROWS),
    ...(lines.length > MOST_ROWS ? [`  and ${lines.length - MOST_ROWS} more; --json has them all`] : []),
  ];
}

export function upgradeLines(outcome: UpgradeOutcome): string[] {
  const [head, ...rows] = upgradeCells(outcome);
  return [
    ...(head ? capped(columns([head.map((title) => title.toUpperCase()), ...rows])) : []),
    poolUpgradeSentence(outcome),
  ];
}

export function passLines({ evicted, spared }: DeschedulerPass, index: number): string[] {
  const listed = (verb: string, entries: readonly DeschedulerEntry[]): string[] =>
    capped(
      entries.map(({ pod, node, strategy, reason }) => `  ${verb} ${podName(pod)} on ${node} (${strategy}): ${reason}`),
    );
  return [
    `Descheduler pass ${index + 1}: ${evicted.length} evicted, ${spared.length} spared.`,
    ...listed("Evicts", evicted),
    ...listed("Spares", spared),
  ];
}
