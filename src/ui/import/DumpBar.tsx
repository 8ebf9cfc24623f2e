import { Database, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { plural } from "../../model/phrase.ts";
import { useDocument } from "../../store/document.ts";
import { removeDump, useImport } from "../../store/import.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { ToneIcon } from "../controls/Notice.tsx";
import { ImportedDialog } from "./ImportedDialog.tsx";
import { NamespaceChoice } from "./NamespaceChoice.tsx";
import { NotesDialog } from "./NotesDialog.tsx";
import { VerdictDialog, verdictOn } from "./VerdictDialog.tsx";
import "./import.css";

function Imported({ dump }: { dump: string }): ReactNode {
  const [dialog, setDialog] = useState<"objects" | "notes" | "verdict">();
  const counts = useQuery("import.counts", null, { on: "latest" }).data;
  const observations = useRun((run) => run.observations);
  const report = useImport((state) => (state.report?.dump === dump ? state.report : undefined));
  const warnings = report?.notes.filter(({ severity }) => severity !== "info").length ?? 0;
  const close = (): void => setDialog(undefined);
  return (
    <section className="import-bar" aria-label="Imported cluster">
      <div className="import-row">
        <Database aria-hidden />
        <span className="import-text">
          <strong>Imported cluster</strong>{" "}
          {counts && (counts.Node ?? counts.Pod) && (
            <span className="muted">
              {plural(counts.Node ?? 0, "node")}, {plural(counts.Pod ?? 0, "pod")}
            </span>
          )}
        </span>
        {warnings > 0 && (
          <Button variant="quiet" small onClick={() => setDialog("notes")}>
            <span className="badge" data-tone="warning">
              {plural(warnings, "warning")}
            </span>
          </Button>
        )}
        <Button small onClick={() => setDialog("objects")}>
          Edit…
        </Button>
        <IconButton small icon={X} label="Remove the imported cluster" onClick={removeDump} />
      </div>
      <NamespaceChoice />
      {observations.length > 0 && (
        <div className="import-row">
          <ToneIcon tone={observations.every(({ agrees }) => agrees) ? "good" : "warning"} />
          <span className="import-text">{verdictOn(observations)}</span>
          <button type="button" className="link" onClick={() => setDialog("verdict")}>
            See both
          </button>
        </div>
      )}
      {dialog === "objects" && <ImportedDialog onClose={close} />}
      {dialog === "notes" && <NotesDialog notes={report?.notes ?? []} onClose={close} />}
      {dialog === "verdict" && <VerdictDialog observations={observations} onClose={close} />}
    </section>
  );
}

export function DumpBar(): ReactNode {
  const dump = useDocument((document) => document.dump);
  const reading = useImport((state) => state.reading);
  if (reading === undefined) return dump ? <Imported dump={dump} /> : null;
  return (
    <div className="import-bar" role="status">
      <div className="import-row">
        <Database aria-hidden />
        <span className="import-text">Reading {reading}…</span>
      </div>
    </div>
  );
}
