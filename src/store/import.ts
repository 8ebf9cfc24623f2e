import { create } from "zustand";
import type { ImportNote } from "../manifest/dumps/import.ts";
import { isBundle, isWholeScenario, listsNodes } from "../manifest/dumps/sniff.ts";
import { DEFAULT_VERSION, type SchedulerVersion } from "../model/releases.ts";
import { API_VERSION } from "../model/scenario.ts";
import { ask } from "./ask.ts";
import { offerUndo } from "./cluster-edits.ts";
import { setDump, useDocument } from "./document.ts";
import { open, replaceContent, withChanges } from "./edit.ts";
import { nextTask } from "./next-task.ts";
import { chooseRelease, releaseChange } from "./release.ts";
import { revealChange } from "./reveal-change.ts";
import { useRun } from "./run.ts";
import { firstOpening, openBundle } from "./session/session.ts";
import { toast } from "./toasts.ts";

export interface ImportState {
  /** The names of the files being read. */
  reading: string | undefined;
  /** What the last import had to say, and the dump that it gave. */
  report: { dump: string | undefined; notes: ImportNote[] } | undefined;
}

export const useImport = create<ImportState>(() => ({ reading: undefined, report: undefined }));

const STARTER = `# Paste a workload here to see where it would land,
# or choose Edit… to change one that is running.
`;

/** The Scenario stands first, so that a workload can be pasted at the end. */
function starter(version: SchedulerVersion | undefined): string {
  if (!version) return STARTER;
  return `apiVersion: ${API_VERSION}\nkind: Scenario\nspec:\n  scheduler: "${version}"\n---\n${STARTER}`;
}

/** The editor's undo knows only the text, so the message offers its own. */
function changeDump(next: string | undefined, message: string): void {
  const { dump, opening } = useDocument.getState();
  setDump(next);
  const undo = (): void => void (useDocument.getState().opening === opening && setDump(dump));
  toast(message, { action: { label: "Undo", run: undo } });
}

/** Nothing that is in the editor goes. Of two objects of one name the later counts, and Problems says so. */
function joined(current: string, added: string): string {
  if (current.includes(added.trim())) return current;
  const kept = current.endsWith(STARTER) ? current.slice(0, -STARTER.length).replace(/---\n$/, "") : current;
  return kept.trim() ? `${kept.trimEnd()}\n---\n${added.replace(/^---\s*\n/, "")}` : added;
}

async function addToCluster(text: string, dump: string | undefined): Promise<void> {
  const before = useDocument.getState().text;
  await revealChange(() =>
    replaceContent((current) => ({ text: joined(current.text, text), dump: dump ?? current.dump })),
  );
  if (useDocument.getState().text !== before) offerUndo("Added to the text, over the imported cluster.");
  else if (!dump) toast("The text has that already.");
}

/** The release is written first, so that the cluster is run only once. */
async function openCluster(text: string, dump: string, version: SchedulerVersion | undefined): Promise<boolean> {
  const following = text ? version && (await withChanges(text, [releaseChange(version)])) : starter(version);
  open({ text: following ?? text, dump });
  return following !== undefined;
}

/**
 * A workload and a cluster go together, whichever comes first. A text with nodes and pods of its own starts afresh.
 * Resolves to whether the scenario follows the given release.
 */
async function place(text: string, dump: string | undefined, version: SchedulerVersion | undefined): Promise<boolean> {
  const current = useDocument.getState();
  if (dump && !text && current.dump) changeDump(dump, "The imported cluster is updated.");
  else if (current.dump && !isWholeScenario(text)) await addToCluster(text, dump);
  else if (dump && !text && current.text.trim() && !listsNodes(current.text)) setDump(dump);
  else if (dump) return openCluster(text, dump, version);
  else open({ text }, { play: true });
  return version !== undefined && chooseRelease(version);
}

/** The files are read and stripped in a worker, so the page never holds what is left out. */
export async function importFiles(files: readonly File[]): Promise<void> {
  if (files.length === 0) return;
  useImport.setState({ reading: files.map(({ name }) => name).join(", ") });
  try {
    await firstOpening();
    const [first] = files;
    if (first && isBundle(await first.slice(0, 100).text()) && openBundle(await first.text())) return;
    const args = { files, earlier: useDocument.getState().dump };
    const { text, dump, release, notes } = await ask("import.read", args, { on: { text: "" }, background: true });
    // Receiving a large file and opening it are each work enough for one task.
    await nextTask();
    const worst = notes.find(({ severity }) => severity !== "info");
    if (!text && !dump) {
      toast(`Nothing was opened. ${worst?.message ?? "The file is empty."}`, { tone: "error" });
      return;
    }
    const isNews = [release?.version, useRun.getState().timeline?.scheduler].some((one) => one !== DEFAULT_VERSION);
    const follows = await place(text, dump, release?.version);
    if (release && follows && isNews) toast(release.message);
    useImport.setState({ report: { dump, notes } });
    if (!dump && notes.length > 0)
      toast(
        notes
          .slice(0, 3)
          .map(({ message }) => message)
          .join(" "),
        { tone: worst ? "error" : "info" },
      );
  } catch (error) {
    toast(`Nothing was opened. ${error instanceof Error ? error.message : error}`, { tone: "error" });
  } finally {
    useImport.setState({ reading: undefined });
  }
}

export function removeDump(): void {
  changeDump(undefined, "The imported cluster is removed.");
}
