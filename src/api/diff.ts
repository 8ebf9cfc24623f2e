import { diffOf } from "../analysis/diff/diff.ts";
import type { Diff } from "../analysis/diff/result.ts";
import { diagnosticOf } from "../analysis/run/loaded.ts";
import { readManifest } from "../manifest/read.ts";
import { type Diagnostic, isError } from "../model/diagnostic.ts";
import { finish } from "../model/task.ts";
import type { AnswerOptions } from "./answers.ts";

export { type CommentOptions, commentOf } from "../analysis/diff/markdown.ts";
export type { Diff, DiffFinding, DiffRow, DiffState, DiffUnchecked } from "../analysis/diff/result.ts";

export interface DiffOptions extends AnswerOptions {
  /** A dump, or any manifests, that both sides lie over. */
  cluster?: string;
}

export interface DiffDiagnostic extends Diagnostic {
  /** The text that its line is in. */
  side: "before" | "after" | "cluster";
}

export interface DiffAnswer extends Diff {
  diagnostics: DiffDiagnostic[];
}

function on(side: DiffDiagnostic["side"], diagnostics: readonly Diagnostic[]): DiffDiagnostic[] {
  return diagnostics.map((diagnostic) => ({ ...diagnostic, side }));
}

function unanswered(diagnostics: DiffDiagnostic[]): DiffAnswer {
  const lists = { worse: [], better: [], already: [], cautions: [], unchecked: [], changes: [], rows: [], notes: [] };
  return { ...lists, diagnostics, passed: false, fix: null, scheduler: "", seeds: 0, trials: 0 };
}

/** Rolls a change out on a cluster, and fails only for what it makes worse. */
export function diff(beforeText: string, afterText: string, options: DiffOptions = {}): DiffAnswer {
  const { cluster: dump, namespace } = options;
  const [before, after] = [readManifest(beforeText, { dump, namespace }), readManifest(afterText, { dump, namespace })];
  if (dump && after.diagnostics.some(({ code }) => code === "dump")) {
    const errors = readManifest(dump).diagnostics.filter(isError);
    if (errors.length > 0) return unanswered(on("cluster", errors));
  }
  const diagnostics = [...on("before", before.diagnostics.filter(isError)), ...on("after", after.diagnostics)];
  if (diagnostics.some(isError)) return unanswered(diagnostics);
  const result = finish(diffOf({ ...options, source: { text: afterText, dump, namespace }, before, after }));
  if ("refused" in result) return unanswered(on("before", [diagnosticOf(result.refused, before)]));
  const { findings, ...answer } = result;
  // What is said of the cluster's own objects has no line here, and is not the change's concern.
  const own = findings.filter(({ field }) => field && after.isInText(field.object));
  return {
    ...answer,
    diagnostics: [
      ...diagnostics,
      ...on(
        "after",
        own.map((finding) => diagnosticOf(finding, after)),
      ),
    ],
  };
}
