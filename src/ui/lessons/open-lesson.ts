import { hashText } from "../../model/hash.ts";
import { open } from "../../store/edit.ts";
import { progressOf } from "../../store/lesson.ts";
import { findRecent, readRecent } from "../../store/session/recents.ts";
import { openRecent } from "../../store/session/session.ts";

/** An unfinished lesson opens with the learner's edits, if those are still among the recent scenarios. */
export async function openLesson({ title, text }: { title: string; text: string }): Promise<void> {
  const { done, draft, text: left } = progressOf(title);
  const recent = done || !draft ? undefined : await findRecent(draft).catch(() => undefined);
  const saved = recent?.edited ? await readRecent(recent).catch(() => undefined) : undefined;
  if (recent && saved && hashText(saved.text) === left) await openRecent(recent);
  else open({ text });
}
