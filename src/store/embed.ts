import { create } from "zustand";

export const EMBED_PANELS = ["editor", "knobs", "timeline", "why"] as const;
export type EmbedPanel = (typeof EMBED_PANELS)[number];

export interface Embed {
  /** Shown beside the grid. */
  panels: EmbedPanel[];
  /** The ids of the knobs to show; undefined for all. */
  knobs: string[] | undefined;
}

export const useEmbed = create<{ embed: Embed | undefined }>(() => ({ embed: undefined }));

/** Reads `?embed=knobs,why&knob=ID&knob=ID`. */
export function readEmbed(query: URLSearchParams): Embed | undefined {
  const asked = query.get("embed")?.split(",");
  if (!asked) return undefined;
  return {
    panels: EMBED_PANELS.filter((panel) => asked.includes(panel)),
    knobs: query.has("knob") ? query.getAll("knob") : undefined,
  };
}
