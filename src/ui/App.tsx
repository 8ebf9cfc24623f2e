import type { ReactNode } from "react";
import { useRun } from "../store/run.ts";
import { Header } from "./header/Header.tsx";
import { DeskLayout } from "./layout/DeskLayout.tsx";
import { PhoneLayout } from "./layout/PhoneLayout.tsx";
import { NodeCard } from "./layout/parts.ts";
import { Toasts } from "./layout/Toasts.tsx";
import { useNarrow } from "./layout/use-narrow.ts";

export function App(): ReactNode {
  const running = useRun((run) => run.running);
  const narrow = useNarrow();
  return (
    <div className="page">
      <Header />
      <main className="fill" aria-busy={running}>
        {narrow ? <PhoneLayout /> : <DeskLayout />}
        <NodeCard />
      </main>
      <Toasts />
    </div>
  );
}
