import type { ReactNode } from "react";
import { DumpBar, EditorPane } from "./parts.ts";

export function TextPane(): ReactNode {
  return (
    <section className="column" aria-label="Scenario">
      <DumpBar />
      <div className="fill">
        <EditorPane />
      </div>
    </section>
  );
}
