// One line on a terminal's standard error that shows long work going on. A pipe or a file gets none of it.
import type { Progress } from "../api/progress.ts";

const FIRST_MS = 1000;
const NEXT_MS = 200;
const BAR = 20;
const ERASE = "\r\x1b[K";

type Screen = Pick<NodeJS.WriteStream, "isTTY" | "write">;

export interface ProgressLine {
  show(doing: string, progress?: Progress): void;
  /** Before anything else is written. */
  erase(): void;
}

export function progressLine(screen: Screen, now: () => number): ProgressLine {
  let due = FIRST_MS;
  let isShown = false;
  return {
    show(doing, progress) {
      if (!screen.isTTY || now() < due) return;
      due = now() + NEXT_MS;
      isShown = true;
      const share = progress ? Math.min(0.99, progress.done / progress.total || 0) : 0;
      const bar = `[${"#".repeat(share * BAR).padEnd(BAR, "-")}] ${Math.floor(share * 100)}%, `;
      screen.write(`${ERASE}${doing} ${progress ? bar : ""}${Math.floor(now() / 1000)}s`);
    },
    erase() {
      if (isShown) screen.write(ERASE);
      isShown = false;
    },
  };
}

export const progress = progressLine(process.stderr, () => performance.now());
