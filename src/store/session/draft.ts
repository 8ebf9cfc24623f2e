// Keeps the open scenario among the recent ones. A history entry names its scenario, which is how a reload finds it.
import { create } from "zustand";
import type { Saved } from "../../scenario/saved.ts";
import { type Opening, useDocument } from "../document.ts";
import { useRun } from "../run.ts";
import { toast } from "../toasts.ts";
import { isOwnDraft, newDraftId, ownDraftsAcrossReloads } from "./ownership.ts";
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
  stored?: Saved | undefined;
  queued?: boolean;
}

/** `unsaved` while storage refuses the draft. */
export const useDraft = create<{ unsaved: boolean }>(() => ({ unsaved: false }));

let draft: Draft | undefined;
let writes = Promise.resolve();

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
  // It may have been deleted, or dropped as the oldest.
  const isNew = !own.stored || !(await findRecent(own.id));
  own.queued = false;
  const { id, title, edited, content } = own;
  const dumpChanged = isNew || own.stored?.dump !== content.dump;
  await writeRecent({ id, title, edited, savedAt: Date.now() }, bodyOf(content), dumpChanged ? content : undefined);
  own.stored = content;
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

let hasAsked = false;

/** At the first edit and no sooner, since Firefox puts the question to the user. */
function askToPersist(): void {
  if (!hasAsked) void navigator.storage?.persist();
  hasAsked = true;
}

/** Says that the scenario just opened is this recent one, so that changes go to it, or to a copy if it is not this tab's. */
export function resumeDraft({ id, title, edited }: Recent): void {
  const content = useDocument.getState();
  draft = { id, title, edited, content, stored: content };
  markHistory(draft);
}

/** `isWorthKeeping` picks the scenarios that are listed even if they are never edited. */
export function keepDrafts(isWorthKeeping: (opening: Opening | undefined) => boolean): void {
  ownDraftsAcrossReloads();
  useDocument.subscribe((now, before) => {
    if (now.opening !== before.opening) {
      draft = { id: newDraftId(), title: "Untitled", edited: false, content: now };
    } else if (draft && (now.text !== before.text || now.dump !== before.dump || now.baseline !== before.baseline)) {
      if (!isOwnDraft(draft.id)) draft = { id: newDraftId(), title: draft.title, edited: true, content: now };
      Object.assign(draft, { content: now, edited: true });
      save(draft);
      askToPersist();
    }
  });
  useRun.subscribe((now, before) => {
    if (!draft || now.latest === before.latest) return;
    const title = now.stale ? draft.title : currentTitle();
    const due = draft.stored || draft.edited ? title !== draft.title : isWorthKeeping(useDocument.getState().opening);
    draft.title = title;
    // In a task of its own: storing a dump and showing its run are each work enough for one.
    if (due && isOwnDraft(draft.id)) setTimeout(save, 0, draft);
  });
  addEventListener("pagehide", () => {
    if (!draft?.edited || draft.content === draft.stored) return;
    const { id, title, edited, content } = draft;
    leaveForRescue({ id, title, edited, savedAt: Date.now() }, bodyOf(content));
  });
  addEventListener("beforeunload", (event) => {
    const dumpInFlight = draft?.edited && draft.content.dump !== draft.stored?.dump;
    if (dumpInFlight || useDraft.getState().unsaved) event.preventDefault();
  });
}
