import type { Diagnostic, Severity } from "../model/diagnostic.ts";
import { currentDiagnostics } from "../store/editor.ts";
import { useRun } from "../store/run.ts";
import { rangeOf } from "./buffer.ts";
import { LANGUAGES, type Model, monaco } from "./monaco.ts";

const SEVERITIES: Record<Severity, monaco.MarkerSeverity> = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Hint,
};

/** Only the first line is underlined: a whole block of squiggles hides the text that it is about. */
function markerOf(
  model: Model,
  { severity, message, line, column, endLine, endColumn }: Diagnostic,
): monaco.editor.IMarkerData {
  const lineNumber = Math.min(line, model.getLineCount());
  return {
    severity: SEVERITIES[severity],
    message,
    startLineNumber: lineNumber,
    startColumn: column,
    endLineNumber: lineNumber,
    endColumn: endLine === line && endColumn ? endColumn : model.getLineMaxColumn(lineNumber),
  };
}

/** Each fix names the version of the text that it was made for, so Monaco refuses it after any change. */
function quickFixes(model: Model, range: monaco.Range): monaco.languages.CodeAction[] {
  return (currentDiagnostics() ?? []).flatMap((diagnostic) => {
    const { fix, line } = diagnostic;
    if (!fix || line < range.startLineNumber || line > range.endLineNumber) return [];
    const edits = fix.edits.map((edit) => ({
      resource: model.uri,
      versionId: model.getVersionId(),
      textEdit: { range: rangeOf(model, edit), text: edit.insert },
    }));
    return {
      title: fix.title,
      kind: "quickfix",
      isPreferred: true,
      diagnostics: [markerOf(model, diagnostic)],
      edit: { edits },
    };
  });
}

export function showMarkers(model: Model): () => void {
  function mark(): void {
    const markers = currentDiagnostics()?.map((diagnostic) => markerOf(model, diagnostic));
    if (markers) monaco.editor.setModelMarkers(model, "scenario", markers);
  }
  mark();
  const unsubscribe = useRun.subscribe((now, before) => now.diagnostics !== before.diagnostics && mark());
  const provider = monaco.languages.registerCodeActionProvider(LANGUAGES, {
    provideCodeActions: (asked, range) => ({ actions: asked === model ? quickFixes(model, range) : [], dispose() {} }),
  });
  return () => {
    unsubscribe();
    provider.dispose();
  };
}
