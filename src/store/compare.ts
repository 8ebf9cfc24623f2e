import { setBaseline, useDocument } from "./document.ts";
import { replaceContent } from "./edit.ts";
import { seek } from "./playback.ts";
import { useRun } from "./run.ts";
import { toast } from "./toasts.ts";

/** Pins the run on show, so that a baseline is never a broken text, and goes to its end, which is what is compared. */
export function pinBaseline(): void {
  setBaseline(useRun.getState().shown);
  seek(Number.POSITIVE_INFINITY);
}

function offerBack(message: string, change: () => void): void {
  const { baseline, opening } = useDocument.getState();
  change();
  if (baseline?.text === useDocument.getState().text) return;
  const run = (): void => {
    if (useDocument.getState().opening === opening) setBaseline(baseline);
  };
  toast(message, { action: { label: "Undo", run } });
}

export function repinBaseline(): void {
  offerBack("The text as it stands is the baseline now.", pinBaseline);
}

export function leaveComparison(): void {
  offerBack("The baseline is dropped.", () => setBaseline(undefined));
}

/** The baseline goes into the editor, and what was there is pinned. */
export function swapSides(): Promise<void> {
  return replaceContent(({ text, dump, baseline }) =>
    baseline ? { text: baseline.text, dump: baseline.dump, baseline: { text, dump } } : {},
  );
}
