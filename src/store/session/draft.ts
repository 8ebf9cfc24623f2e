// Keeps the open scenario among the recent ones. A history entry names its scenario, which is how a reload finds it.
import { create } from "zustand";
import type { Saved } from "../../scenario/saved.ts";
import { type Opening, useDocument } from "../document.ts";
import { useRun } from "../run.ts";
import { toast } from "../toasts.ts";
import { bodyOf, dropOldest, findRecent, type Recent, writeRecent } from "./recents.ts";
import { leaveForRescue } from "./rescue.ts";
import { currentTitle } from "./snapshot.ts";

/** One opened scenario, from this tab's side. */
interface Draft {
  id: string;
  title: string;
  edited: boolean;
  content: Saved;
  /** What storage held when this tab last read or wrote it. */
  stored?: { savedAt: number; content: Saved } | undefined;
  queued?: boolean;
}

/** `unsaved` while storage refuses the draft. */
export const useDraft = create<{ unsaved: boolean }>(() => ({ unsaved: false }));

let draft: Draft | undefined;
let writes = Promise.resolve();

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function currentDraftId(): string | undefined {
  return draft?.id;
}

export function draftIdOfHistory(): string | undefined {
  const id: unknown = history.state?.draft;
  return typeof id === "string" ? id : undefined;
}

function markHistory({ id }: Draft): void {
  if (draftIdOfHistory() !== id) history.replaceState({ draft: id }, "");
}

async function write(own: Draft): Promise<void> {
  const found = own.stored && (await findRecent(own.id));
  if (found && found.savedAt !== own.stored?.savedAt) {
    own.id = newId();
    toast("Another tab has changed this scenario too. Both versions are kept under Recent scenarios.");
  }
  own.queued = false;
  const { id, title, edited, content } = own;
  const isNew = found?.id !== id;
  const savedAt = Date.now();
  const dumpChanged = isNew || own.stored?.content.dump !== content.dump;
  await writeRecent({ id, title, edited, savedAt }, bodyOf(content), dumpChanged ? content : undefined);
  own.stored = { savedAt, content };
  if (own === draft) markHistory(own);
  if (isNew) await dropOldest();
}

/** Writes at once, since a tab may close at any moment; changes made meanwhile go into one further write. */
function save(own: Draft): void {
  if (own.queued) return;
  own.queued = true;
  if (!useDraft.getState().unsaved) markHistory(own);
  writes = writes
    .then(() => write(own))
    .then(
      () => useDraft.setState({ unsaved: false }),
      () => {
        own.queued = false;
        // The address is now newer than storage, so a reload must go by the address.
        if (own === draft && draftIdOfHistory()) history.replaceState(null, "");
        if (!own.edited || useDraft.getState().unsaved) return;
        useDraft.setState({ unsaved: true });
        toast(
          "Your changes are not being saved: this browser's storage is full or turned off. Export the scenario to keep it.",
          { tone: "error" },
        );
      },
    );
}

/** Says that the scenario just opened is this recent one, so that changes go to it. */
export function resumeDraft({ id, title, edited, savedAt }: Recent): void {
  const content = useDocument.getState();
  draft = { id, title, edited, content, stored: { savedAt, content } };
  markHistory(draft);
}

/** `isWorthKeeping` picks the scenarios that are listed even if they are never edited. */
export function keepDrafts(isWorthKeeping: (opening: Opening | undefined) => boolean): void {
  useDocument.subscribe((now, before) => {
    if (now.opening !== before.opening) {
      draft = { id: newId(), title: "Untitled", edited: false, content: now };
    } else if (draft && (now.text !== before.text || now.dump !== before.dump || now.baseline !== before.baseline)) {
      Object.assign(draft, { content: now, edited: true });
      save(draft);
    }
  });
  useRun.subscribe((now, before) => {
    if (!draft || now.latest === before.latest) return;
    const title = now.stale ? draft.title : currentTitle();
    const due = draft.stored || draft.edited ? title !== draft.title : isWorthKeeping(useDocument.getState().opening);
    draft.title = title;
    // In a task of its own: storing a dump and showing its run are each work enough for one.
    if (due) setTimeout(save, 0, draft);
  });
  addEventListener("pagehide", () => {
    if (!draft?.edited || draft.content === draft.stored?.content) return;
    const { id, title, edited, content } = draft;
    leaveForRescue({ id, title, edited, savedAt: Date.now() }, bodyOf(content));
  });
  addEventListener("beforeunload", (event) => {
    const dumpInFlight = draft?.edited && draft.content.dump !== draft.stored?.content.dump;
    if (dumpInFlight || useDraft.getState().unsaved) event.preventDefault();
  });
}
