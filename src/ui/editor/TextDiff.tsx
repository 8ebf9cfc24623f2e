import { type ReactNode, useEffect, useRef } from "react";
import { createDiff, type DiffView } from "../../editor/create-diff.ts";
import "./editor.css";

export interface TextDiffProps {
  before: string;
  after: string;
}

/** Brings Monaco with it: import `DiffEditor` instead. */
export function TextDiff({ before, after }: TextDiffProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const diff = useRef<DiffView>(undefined);
  useEffect(() => {
    diff.current = createDiff(container.current!);
    return diff.current.dispose;
  }, []);
  useEffect(() => diff.current?.show(before, after), [before, after]);
  return <div className="code" ref={container} />;
}
