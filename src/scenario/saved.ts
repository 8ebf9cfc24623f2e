// Version 1 of the format that links, scenario files and drafts share. What has been published must open for ever.

export interface SavedSource {
  readonly text: string;
  readonly dump?: string | undefined;
}

export interface SavedView {
  /** Absent at the end of the run. */
  position?: number | undefined;
  decision?: number | undefined;
  groupBy?: string | undefined;
}

export interface Saved extends SavedSource {
  baseline?: SavedSource | undefined;
  view?: SavedView | undefined;
}

export const FORMAT_VERSION = 1;

/** Its message completes "This link …" or "This file …". */
export class Unreadable extends Error {}

export const DAMAGED = "is damaged: it may have been cut short or changed on its way here.";

export function checkVersion(version: unknown): void {
  if (version === FORMAT_VERSION) return;
  if (typeof version !== "number" || version < FORMAT_VERSION) throw new Unreadable(DAMAGED);
  throw new Unreadable("was made by a newer release of the playground. Reload, or update your copy, to open it.");
}

/** Plain data for JSON. A baseline's `dump` is `true` when it is the scenario's own. */
export function packSaved({ text, dump, baseline, view }: Saved): object {
  const shared = dump !== undefined && baseline?.dump === dump;
  return { text, dump, baseline: baseline && { text: baseline.text, dump: shared || baseline.dump }, view };
}

function fieldsOf(value: unknown): Record<string, unknown> {
  if (typeof value !== "object" || value === null) throw new Unreadable(DAMAGED);
  return value as Record<string, unknown>;
}

function sourceOf(text: unknown, dump: unknown): SavedSource {
  if (typeof text !== "string" || (dump !== undefined && typeof dump !== "string")) throw new Unreadable(DAMAGED);
  return { text, dump };
}

function indexOrNothing(value: unknown): number | undefined {
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : undefined;
}

/** A view that makes no sense is dropped, since the scenario is whole without it. */
export function unpackSaved(packed: unknown): Saved {
  const { text, dump, baseline, view } = fieldsOf(packed);
  const { position, decision, groupBy } = fieldsOf(Object(view));
  const pinned = baseline === undefined ? undefined : fieldsOf(baseline);
  return {
    ...sourceOf(text, dump),
    baseline: pinned && sourceOf(pinned.text, pinned.dump === true ? dump : pinned.dump),
    view: {
      position: indexOrNothing(position),
      decision: indexOrNothing(decision),
      groupBy: typeof groupBy === "string" ? groupBy : undefined,
    },
  };
}

export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new Unreadable(DAMAGED);
  }
}
