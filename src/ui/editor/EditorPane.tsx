import { type ReactNode, Suspense, use, useLayoutEffect, useRef } from "react";
import { useDocument } from "../../store/document.ts";
import { CursorBar } from "./CursorBar.tsx";
import "./editor.css";

// Started when the pane is first shown, which is after the first run.
const loading = import("../../editor/create-editor.ts");

const SCREENFUL = 100;

/** The top of the text, laid out as Monaco will lay it out. */
function PlainText(): ReactNode {
  const screenful = useDocument(({ text }) => text)
    .split("\n", SCREENFUL)
    .map((line) => line.slice(0, 500));
  // Only Monaco can hide a lesson's answer.
  const lines = screenful
    .join("\n")
    .replace(/(\blesson"?:).*/s, "$1")
    .split("\n");
  return (
    <div className="code plain-text" aria-busy>
      <pre aria-hidden>{lines.map((_, index) => index + 1).join("\n")}</pre>
      <pre>{lines.join("\n")}</pre>
    </div>
  );
}

function MonacoText(): ReactNode {
  const { createEditor } = use(loading);
  const container = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => createEditor(container.current!), [createEditor]);
  return <div className="code" ref={container} />;
}

export function EditorPane(): ReactNode {
  return (
    <div className="editor-pane">
      <Suspense fallback={<PlainText />}>
        <MonacoText />
      </Suspense>
      <CursorBar />
    </div>
  );
}
