// A closing tab abandons its IndexedDB writes. localStorage is written at once, so the last edit waits there.
import { type RecentSummary, writeRecent } from "./recents.ts";

const PREFIX = "affinity-playground:rescue/";

export function leaveForRescue(summary: RecentSummary, body: object): void {
  localStorage.setItem(PREFIX + summary.id, JSON.stringify({ summary, body }));
}

export async function rescueDrafts(): Promise<void> {
  for (const [key, json] of Object.entries<string>(localStorage)) {
    if (!key.startsWith(PREFIX)) continue;
    const { summary, body } = JSON.parse(json) as { summary: RecentSummary; body: object };
    await writeRecent(summary, body);
    localStorage.removeItem(key);
  }
}
