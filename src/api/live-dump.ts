// What the command needs to turn kubectl's output into a dump, or files into what the page opens.
import { readDump } from "../manifest/dumps/dump.ts";
import { type ImportedFile, type ImportNote, importDump } from "../manifest/dumps/import.ts";
import { applyEdits, type Change, patch } from "../manifest/patch.ts";
import type { IncompleteDump } from "../model/incomplete-dump.ts";
import { KINDS, type Kind, resourceOf } from "../model/kinds.ts";

export { shrinkDump } from "../manifest/dumps/shrink.ts";
export { incompleteSentence } from "../model/incomplete-dump.ts";

export type Gaps = Required<NonNullable<IncompleteDump["spec"]>>;

/** Every kind that is read and that a cluster can store, as kubectl names it. */
export const RESOURCES: readonly { name: string; namespaced: boolean }[] = (Object.keys(KINDS) as Kind[]).flatMap(
  (kind) => {
    const name = resourceOf(kind);
    return name ? { name, namespaced: KINDS[kind].scope === "namespace" } : [];
  },
);

/** Strips kubectl's lists as the page strips an import, and gives one List. */
export function strippedCluster(lists: readonly string[], gaps: Gaps): { dump: string; notes: ImportNote[] } {
  const { dump, notes } = importDump([{ name: "kubectl", text: lists.join("\n---\n"), lineBefore: (line) => line }]);
  const incomplete: IncompleteDump = {
    apiVersion: KINDS.IncompleteDump.apiVersion,
    kind: "IncompleteDump",
    spec: gaps,
  };
  const isWhole = gaps.forbidden.length + gaps.oneNamespace.length === 0;
  // An object a line is small, and still lets a message name a line and git show what has changed.
  const items = [...(isWhole ? [] : [incomplete]), ...readDump(dump).objects].map((object) => JSON.stringify(object));
  return { dump: `{"apiVersion":"v1","kind":"List","items":[\n${items.join(",\n")}\n]}`, notes };
}

/** Files as the page would open them: a text to edit, and the cluster under it, on the release that its nodes run. */
export function openedFiles(files: readonly ImportedFile[], namespace?: string): ReturnType<typeof importDump> {
  const imported = importDump(files);
  const { text, dump, release } = imported;
  const changes = Object.entries({ namespace, scheduler: release?.version }).flatMap(([key, value]): Change[] =>
    value ? [{ op: "set", field: { object: "Scenario", path: ["spec", key] }, value }] : [],
  );
  const patched = patch(text, changes, { dump });
  return "edits" in patched ? { ...imported, text: applyEdits(text, patched.edits) } : imported;
}
