// Every change to the text but typing comes through here.
import type { Change, Patched } from "../manifest/patch.ts";
import type { TextEdit } from "../model/diagnostic.ts";
import type { Source } from "../worker/protocol.ts";
import { ask } from "./ask.ts";
import { buffer, editBetween } from "./buffer.ts";
import { type Opening, useDocument } from "./document.ts";
import { type Content, forgetLinkedChanges, linkChange } from "./linked-changes.ts";
import { whenReachable } from "./reachable.ts";
import { useRun } from "./run.ts";
import { toast } from "./toasts.ts";

let patcher: typeof import("../manifest/patch.ts") | undefined;

/** It brings a YAML parser, so it is fetched on first use. It is kept, because every `import()` waits out a frame. */
export async function fetchPatcher(): Promise<NonNullable<typeof patcher>> {
  if (!patcher) await whenReachable();
  patcher ??= await import("../manifest/patch.ts");
  return patcher;
}

/** Keeps actions in order while one of them waits. */
let queue: Promise<unknown> = Promise.resolve();

function inOrder<Result>(action: () => Result | Promise<Result>): Promise<Result> {
  const result = queue.then(action);
  queue = result.catch((error: unknown) => toast(`That change could not be made. ${error}`, { tone: "error" }));
  return result;
}

function apply(edits: readonly TextEdit[]): void {
  const alone = !useDocument.getState().inGesture;
  if (alone) buffer().stop();
  if (edits.length > 0) buffer().apply(edits);
  if (alone) buffer().stop();
}

/** Beyond this many characters, parsing would be felt on the main thread. */
const MOST_PATCHED_HERE = 100_000;

async function patched({ text, dump }: Source, changes: Change[]): Promise<Patched> {
  if (text.length + (dump?.length ?? 0) > MOST_PATCHED_HERE) {
    const { latest } = useRun.getState();
    const lender = latest && latest.dump === dump ? latest : { text: "", dump };
    return ask("patch.patchText", { text, changes }, { on: lender });
  }
  const { patch } = await fetchPatcher();
  return patch(text, changes, { dump });
}

/** For a text that is not open yet. Undefined if it cannot take the changes. */
export async function withChanges(text: string, changes: Change[]): Promise<string | undefined> {
  const result = await patched({ text }, changes);
  return "refusal" in result ? undefined : (await fetchPatcher()).applyEdits(text, result.edits);
}

async function change(changes: Change[]): Promise<boolean> {
  const before = useDocument.getState();
  const result = await patched(before, changes);
  const now = useDocument.getState();
  if (now.opening !== before.opening) return false;
  // The user typed meanwhile, so the offsets no longer hold.
  if (now.text !== before.text) return change(changes);
  if ("refusal" in result) {
    toast(result.refusal, { tone: "error" });
    return false;
  }
  apply(result.edits);
  if (result.note) toast(result.note);
  return true;
}

/** Resolves to false, having told the user why, when the text cannot take the changes. */
export function edit(changes: Change[]): Promise<boolean> {
  return inOrder(() => change(changes));
}

/** Puts a whole new text in place as one step that can be undone. */
export function replaceText(text: string): Promise<void> {
  return inOrder(() => apply([editBetween(useDocument.getState().text, text)]));
}

function currentContent(): Content {
  const { text, dump, baseline } = useDocument.getState();
  return { text, dump, baseline };
}

/** Changes the text together with the imported cluster or the baseline, as one step that can be undone. */
export function replaceContent(change: (current: Content) => Partial<Content>): Promise<void> {
  return inOrder(() => {
    const before = currentContent();
    const { text, ...rest } = { ...before, ...change(before) };
    if (text !== before.text) apply([editBetween(before.text, text)]);
    useDocument.setState(rest);
    if (text !== before.text) linkChange(before, currentContent());
  });
}

function setGesture(inGesture: boolean): void {
  void inOrder(() => {
    if (useDocument.getState().inGesture === inGesture) return;
    buffer().stop();
    useDocument.setState({ inGesture });
  });
}

/** Edits from here to `endGesture` make one undo. Calling it again meanwhile does nothing. */
export function beginGesture(): void {
  setGesture(true);
}

export function endGesture(): void {
  setGesture(false);
}

export function undo(): Promise<void> {
  return inOrder(() => buffer().undo());
}

export function redo(): Promise<void> {
  return inOrder(() => buffer().redo());
}

/** Turns to another scenario. The one it replaces stays among the recent ones if it was edited. */
export function open(
  { text, dump, baseline }: Source & { baseline?: Source | undefined },
  opening: Opening = {},
): void {
  useDocument.setState({ text, dump, baseline, opening: { ...opening }, inGesture: false });
  forgetLinkedChanges();
  buffer().reset(text);
}

/** For edits that were made against `text`, such as a diagnostic's fix. On any other text they would miss. */
export function applyTextEdits(text: string, edits: readonly TextEdit[]): Promise<void> {
  return inOrder(() => {
    if (useDocument.getState().text === text) apply(edits);
  });
}
