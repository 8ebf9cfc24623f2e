import type { ReactNode } from "react";
import { DumpBar, EditorPane } from "./parts.ts";

/** `children` lie over the editor. */
export function TextPane({ withDumpBar = true, children }: { withDumpBar?: boolean; children?: ReactNode }): ReactNode {
  return (
    <section className="column" aria-label="Scenario">
      {withDumpBar && <DumpBar />}
      <div className="fill">
        <EditorPane />
        {children}
      </div>
    </section>
  );
}
