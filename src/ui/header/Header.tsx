import type { ReactNode } from "react";
import { useDraft } from "../../store/session/draft.ts";
import {
  CompareButton,
  ExportMenu,
  LessonsMenu,
  MoreMenu,
  OpenButton,
  ShareButton,
  VersionMenu,
} from "../layout/parts.ts";

export function Header(): ReactNode {
  const unsaved = useDraft((draft) => draft.unsaved);
  return (
    <header className="header">
      <h1>
        <img src="icon.svg" alt="" width={20} height={20} />
        <span className="wide-only">Affinity Playground</span>
      </h1>
      <LessonsMenu />
      <OpenButton />
      <span className="header-gap" />
      {unsaved && (
        <span className="badge" data-tone="error" title="This browser's storage is full or turned off.">
          Not saved
        </span>
      )}
      <VersionMenu />
      <CompareButton />
      <ExportMenu />
      <ShareButton />
      <MoreMenu />
    </header>
  );
}
