import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { useDialog } from "../store/dialogs.ts";
import { useEmbed } from "../store/embed.ts";
import { useOverlay } from "../store/overlay.ts";
import { useRun } from "../store/run.ts";
import { Header } from "./header/Header.tsx";
import { DeskLayout } from "./layout/DeskLayout.tsx";
import { PhoneLayout } from "./layout/PhoneLayout.tsx";
import { AutoscalerOverlay, NodeCard, RecentsDialog, ShareDialog, ShortcutsDialog } from "./layout/parts.ts";
import { Toasts } from "./layout/Toasts.tsx";
import { useNarrow } from "./layout/use-narrow.ts";

const EmbedLayout = lazy(async () => ({ default: (await import("./layout/EmbedLayout.tsx")).EmbedLayout }));

const DIALOGS = { share: ShareDialog, recents: RecentsDialog, shortcuts: ShortcutsDialog };

function OpenDialog(): ReactNode {
  const Dialog = useDialog(({ dialog }) => dialog && DIALOGS[dialog]);
  return Dialog && <Dialog />;
}

function Overlays(): ReactNode {
  return useRun((run) => run.autoscaler.length > 0) && <AutoscalerOverlay />;
}

/** Apart from the layout, so that a run does not render the whole page again. */
function Main({ children }: { children: ReactNode }): ReactNode {
  const running = useRun((run) => run.running);
  const predicting = useOverlay((overlay) => overlay.scoresHidden);
  const title = useRun((run) => run.timeline?.title);
  useEffect(() => {
    document.title = title ? `${title} · Affinity Playground` : "Affinity Playground";
  }, [title]);
  return (
    <main className="fill" aria-busy={running} data-predicting={predicting}>
      {children}
    </main>
  );
}

export function App(): ReactNode {
  const embed = useEmbed((state) => state.embed);
  const Layout = useNarrow() ? PhoneLayout : DeskLayout;
  return (
    <div className="page">
      {!embed && <Header />}
      <Main>
        <Suspense>{embed ? <EmbedLayout embed={embed} /> : <Layout />}</Suspense>
        <NodeCard />
        <Overlays />
      </Main>
      <OpenDialog />
      <Toasts />
    </div>
  );
}
