// What the page opens with: a reload's own scenario, a link, the latest draft, or the first visit's example.
import { readScenarioBundle } from "../../scenario/file.ts";
import { FIRST_VISIT, FIRST_VISIT_REST } from "../../scenario/first-visit.ts";
import { type Saved, Unreadable } from "../../scenario/saved.ts";
import { type Opening, useDocument } from "../document.ts";
import { open } from "../edit.ts";
import { useEmbed } from "../embed.ts";
import { toast } from "../toasts.ts";
import { addressOf, followWithAddress, holdAddress, releaseAddress } from "./address.ts";
import { draftIdOfHistory, keepDrafts, resumeDraft } from "./draft.ts";
import { readLink } from "./link.ts";
import { findRecent, listRecents, type Recent, readRecent } from "./recents.ts";
import { rescueDrafts } from "./rescue.ts";

let example: Opening | undefined;
/** True while the address is choosing the scenario, and not the other way round. */
let arriving = false;
let navigations = 0;

export function openExample(): void {
  open({ text: FIRST_VISIT }, { position: FIRST_VISIT_REST, play: true });
  example = useDocument.getState().opening;
}

function complain(subject: string, error: unknown): undefined {
  toast(`${subject} ${error instanceof Unreadable ? error.message : `could not be opened. ${error}`}`, {
    tone: "error",
  });
  return undefined;
}

export async function openRecent(recent: Recent): Promise<void> {
  const saved = await readRecent(recent).catch((error: unknown) => complain("That scenario", error));
  if (!saved) return;
  open(saved);
  resumeDraft(recent);
}

/** Resolves once the page has its first scenario, which would replace anything opened sooner. */
export function firstOpening(): Promise<void> {
  return new Promise((resolve) => {
    if (useDocument.getState().opening) return resolve();
    const unsubscribe = useDocument.subscribe(({ opening }) => {
      if (!opening) return;
      unsubscribe();
      resolve();
    });
  });
}

/** Opens a bundle that Export wrote, or says what is wrong with it. False for a file of any other kind. */
export function openBundle(content: string): boolean {
  try {
    const saved = readScenarioBundle(content);
    if (!saved) return false;
    open(saved, saved.view);
  } catch (error) {
    complain("This file", error);
  }
  return true;
}

async function linkedScenario(): Promise<Saved | undefined> {
  const linked = await readLink(location.hash);
  if (!linked || "text" in linked) return linked;
  const { lessons } = await import("../../lessons/index.ts");
  const lesson = lessons.find(({ id }) => id === linked.lesson);
  if (!lesson) throw new Unreadable(`asks for a lesson that is not here: “${linked.lesson}”.`);
  return { text: lesson.text };
}

/** The scenario of this history entry, or else the latest draft. Without storage there is neither. */
async function storedScenario(): Promise<{ recent: Recent; saved: Saved; own: boolean } | undefined> {
  const id = draftIdOfHistory();
  // With storage full it stays where it is, and the other drafts can still be read.
  await rescueDrafts().catch(() => undefined);
  const own = id === undefined ? undefined : await findRecent(id);
  const recent = own ?? (await listRecents()).find(({ edited }) => edited);
  return recent && { recent, saved: await readRecent(recent), own: own !== undefined };
}

async function openAddress(): Promise<void> {
  const navigation = ++navigations;
  holdAddress();
  const [linked, stored] = await Promise.all([
    linkedScenario().catch((error: unknown) => complain("This link", error)),
    useEmbed.getState().embed ? undefined : storedScenario().catch(() => undefined),
  ]);
  if (navigation !== navigations) return;
  const same =
    linked?.text === stored?.saved.text &&
    linked?.dump === stored?.saved.dump &&
    linked?.baseline?.text === stored?.saved.baseline?.text;
  arriving = true;
  if (stored && (stored.own || same || !linked)) {
    // Storage is written before the address, so after a reload it is the newer of the two.
    open(stored.saved, linked?.view);
    resumeDraft(stored.recent);
  } else if (linked) {
    open(linked, linked.view);
    const action = stored && { label: "Back to it", run: () => openRecent(stored.recent) };
    if (action) toast("Your draft is kept under Recent scenarios.", { action });
  } else openExample();
  arriving = false;
  // A lesson's address is better than its link, and one that failed may open in a newer release.
  if (linked && !location.hash.startsWith("#lesson=") && !useEmbed.getState().embed) releaseAddress();
}

export function startSession(): void {
  addEventListener("popstate", openAddress);
  void openAddress();
  if (useEmbed.getState().embed) return;
  followWithAddress();
  keepDrafts((opening) => opening !== example);
  // A scenario opened from within the page gets a history entry, so that Back returns to the one before.
  useDocument.subscribe((now, before) => {
    if (now.opening === before.opening || arriving) return;
    history.pushState(null, "", addressOf("", location.search));
    releaseAddress();
  });
}
