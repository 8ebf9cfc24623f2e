// What a link or a shared file holds. Every way of making one comes through here.
import { create } from "zustand";
import type { Saved, SavedSource } from "../../scenario/saved.ts";
import { type AskTarget, ask } from "../ask.ts";
import { useDocument } from "../document.ts";
import { useRun } from "../run.ts";
import { type Link, writeLink } from "./link.ts";
import { snapshot } from "./snapshot.ts";

/** Only what scheduling reads; the text as it is typed; or what is read, with every private word replaced. */
export type Disclosure = "read" | "typed" | "renamed";

/** The choice in Share, which Ctrl+S follows too. The address never does. */
export const useDisclosure = create<Disclosure>(() => "read");

// Leave to share everything is given for one text.
useDocument.subscribe((now, before) => {
  const isSame = now.text === before.text && now.baseline === before.baseline;
  if (!isSame && useDisclosure.getState() === "typed") useDisclosure.setState("read");
});

export interface ShareOffer {
  saved?: Saved;
  link: Link;
  /** Names of what the text has and the link lacks. */
  leftOut?: string[];
  caveats?: string[];
}

const HAS_ERROR =
  "The text has an error, so what scheduling reads cannot be told from what may be private. Mend it, or share it as typed.";

/** A source that the worker has read already, if one has this dump. */
function lenderFor(source: SavedSource): AskTarget["on"] {
  const { latest, baseline } = useRun.getState();
  return [latest, baseline?.source].find((each) => each && each.dump === source.dump) ?? source;
}

async function whatIsRead(own: Saved): Promise<ShareOffer> {
  const [after, before] = await Promise.all(
    [own, own.baseline].map((side) => side && ask("share.withheld", side.text, { on: lenderFor(side) })),
  );
  if (!after || (own.baseline && !before)) return { link: { refusal: HAS_ERROR } };
  const saved = { ...own, text: after.text, baseline: before && { ...own.baseline, text: before.text } };
  return { saved, link: await writeLink(saved), leftOut: [...new Set([...after.leftOut, ...(before?.leftOut ?? [])])] };
}

async function renamed(own: Saved): Promise<ShareOffer> {
  const isCurrent = useRun.getState().shown?.text === own.text;
  const made = isCurrent ? await ask("share.renamed", null, { background: true }) : undefined;
  if (!made)
    return { link: { refusal: "The names in this scenario could not be replaced. That needs a text that runs." } };
  // The baseline and the grouping label hold real names.
  const saved = { text: made.text, dump: made.dump, view: { ...own.view, groupBy: undefined } };
  const caveats = [
    ...(made.samePlacement ? [] : ["With the new names, some pods land elsewhere."]),
    ...(own.baseline ? ["The baseline of the comparison is left out."] : []),
  ];
  return { saved, link: await writeLink(saved), caveats };
}

export async function offer(disclosure: Disclosure): Promise<ShareOffer> {
  const own = snapshot();
  try {
    if (disclosure === "typed") return { saved: own, link: await writeLink(own) };
    return await (disclosure === "read" ? whatIsRead(own) : renamed(own));
  } catch (error) {
    return { link: { refusal: `No link could be made. ${(error as Error).message}` } };
  }
}
