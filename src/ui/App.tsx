import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { useDialog } from "../store/dialogs.ts";
import { useEmbed } from "../store/embed.ts";
import { useLayout } from "../store/layout.ts";
import { useOverlay } from "../store/overlay.ts";
import { useRun } from "../store/run.ts";
import { Header } from "./header/Header.tsx";
import { DeskLayout } from "./layout/DeskLayout.tsx";
import { deferred } from "./layout/deferred.tsx";
import { PhoneLayout } from "./layout/PhoneLayout.tsx";
import { AutoscalerOverlay, NodeCard, RecentsDialog, ShareDialog, ShortcutsDialog } from "./layout/parts.ts";
import { Toasts } from "./layout/Toasts.tsx";
import { useNarrow } from "./layout/use-narrow.ts";

const EmbedLayout = lazy(async () => ({ default: (await import("./layout/EmbedLayout.tsx")).EmbedLayout }));

const PresentLayout = deferred(async () => (await import("./present/PresentLayout.tsx")).PresentLayout);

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
  const presenting = useLayout((layout) => layout.presenting);
  const Usual = useNarrow() ? PhoneLayout : DeskLayout;
  const Layout = presenting ? PresentLayout : Usual;
  return (
    <div className="page">
      {!embed && !presenting && <Header />}
      <Main>
        <Suspense>{embed && !presenting ? <EmbedLayout embed={embed} /> : <Layout />}</Suspense>
        {!presenting && <NodeCard />}
        <Overlays />
      </Main>
      <OpenDialog />
      <Toasts />
    </div>
  );
}
