import { eventCount } from "../../model/events.ts";
import { listOf } from "../../model/phrase.ts";
import type { Saved } from "../../scenario/saved.ts";
import { useDocument } from "../document.ts";
import { useRun } from "../run.ts";
import { useView } from "../view.ts";

/** The document, with the view if that is of this very text. */
export function snapshot(): Saved {
  const { text, dump, baseline } = useDocument.getState();
  const { timeline, shown } = useRun.getState();
  const { position, decision, groupBy } = useView.getState();
  if (!timeline || shown?.text !== text) return { text, dump, baseline };
  const view = { position: position < eventCount(timeline) ? position : undefined, decision, groupBy };
  return { text, dump, baseline, view };
}

/** The scenario's own title, or else its workloads' names. */
export function currentTitle(): string {
  const { timeline } = useRun.getState();
  const names = timeline?.workloads.filter(({ source }) => source).map(({ name }) => name) ?? [];
  return timeline?.title || listOf(names, 3) || "Untitled";
}
