import type { Diagnostic } from "../api/index.ts";
import type { Input } from "./input.ts";

export type FileDiagnostic = Diagnostic & { file?: string };

/** With several files, each diagnostic names its own, and counts lines from the top of it. */
export function inFiles(diagnostics: readonly Diagnostic[], { isVerbatim, locate }: Input): FileDiagnostic[] {
  if (isVerbatim) return [...diagnostics];
  // A fix is left out, because its offsets are into the joined text.
  return diagnostics.map(({ fix: _fix, endLine, message, ...diagnostic }) => ({
    ...diagnostic,
    ...locate(diagnostic.line),
    endLine: endLine && locate(endLine).line,
    message: message.replace(/\bline (\d+)/g, (_, number: string) => {
      const { file, line } = locate(Number(number));
      return `line ${line} of ${file}`;
    }),
  }));
}

/** The same for whatever else in a result has a `line`. */
export function withFiles(data: object, { isVerbatim, locate }: Input): object {
  if (isVerbatim) return data;
  const placed = (_key: string, value: unknown): unknown =>
    typeof value === "object" && value && "line" in value && typeof value.line === "number"
      ? { ...value, ...locate(value.line) }
      : value;
  return JSON.parse(JSON.stringify(data, placed));
}

/** As compilers write them, so that editors and CI logs can link to the line. */
export function diagnosticLines(diagnostics: readonly FileDiagnostic[], { files }: Input): string[] {
  return diagnostics.map(
    ({ file = files[0], line, column, severity, message, code }) =>
      `${file}:${line}:${column}: ${severity}: ${message} [${code}]`,
  );
}
