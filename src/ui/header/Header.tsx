import type { ReactNode } from "react";
import { CompareButton, LessonsMenu, MoreMenu, OpenButton, ShareButton, VersionMenu } from "../layout/parts.ts";

export function Header(): ReactNode {
  return (
    <header className="header">
      <h1>
        <img src="icon.svg" alt="" width={20} height={20} />
        <span className="wide-only">Affinity Playground</span>
      </h1>
      <LessonsMenu />
      <OpenButton />
      <span className="header-gap" />
      <VersionMenu />
      <CompareButton />
      <ShareButton />
      <MoreMenu />
    </header>
  );
}
