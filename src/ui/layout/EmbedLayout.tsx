import { ExternalLink } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Embed } from "../../store/embed.ts";
import { useRun } from "../../store/run.ts";
import { addressOf } from "../../store/session/address.ts";
import { offer } from "../../store/session/offer.ts";
import { useView } from "../../store/view.ts";
import { EditorPane, KnobsPanel, WhyPanel } from "./parts.ts";
import { Stage } from "./Stage.tsx";
import "./embed.css";

/** Carries along what the reader has changed. */
function OpenInPlayground(): ReactNode {
  const [hash, setHash] = useState(location.hash);
  const latest = useRun((run) => run.latest);
  const view = useView(({ playing, position, decision }) => !playing && `${position} ${decision}`);
  useEffect(() => {
    if (latest && view) void offer("read").then(({ link }) => setHash(link.hash ?? location.hash));
  }, [latest, view]);
  return (
    <a href={addressOf(hash)} target="_blank" rel="noreferrer">
      Open in playground <ExternalLink aria-hidden />
    </a>
  );
}

export function EmbedLayout({ embed: { panels } }: { embed: Embed }): ReactNode {
  const title = useRun((run) => run.timeline?.title);
  return (
    <div className="column">
      <div className="fill embed">
        <div className="embed-inputs">
          {panels.includes("editor") && (
            <section className="embed-editor" aria-label="Scenario">
              <EditorPane />
            </section>
          )}
          {panels.includes("knobs") && (
            <section className="embed-knobs" aria-label="Knobs">
              <KnobsPanel />
            </section>
          )}
        </div>
        <div className="embed-answers">
          <Stage withTimeline={panels.includes("timeline")} />
          {panels.includes("why") && (
            <section aria-label="Why">
              <WhyPanel />
            </section>
          )}
        </div>
      </div>
      <div className="embed-foot">
        <img src="icon.svg" alt="" width={16} height={16} />
        <h1>{title ?? "Affinity Playground"}</h1>
        <OpenInPlayground />
      </div>
    </div>
  );
}
