import type { ReactNode } from "react";
import type { ReleaseChange, Upgrade } from "../../analysis/upgrade/upgrade.ts";
import { figure, plural } from "../../model/phrase.ts";
import { type Tone, ToneIcon } from "../controls/Notice.tsx";
import { MoveRow } from "./Changes.tsx";

/** The Changes tab has them all. */
const MOST_MOVES = 8;

function Change({ change }: { change: ReleaseChange }): ReactNode {
  const { release, plugin, description, moves, moved } = change;
  const shown = moves.slice(0, MOST_MOVES);
  return (
    <li>
      <p>
        <span className="muted">{release}</span>
        <b>{plugin}</b> <span>{description}</span>
        {moved > 0 && <span className="badge">{plural(moved, "pod")}</span>}
      </p>
      {shown.map((move) => (
        <MoveRow key={`${move.before?.pod} ${move.after?.pod}`} {...move} />
      ))}
      {moved > shown.length && <div className="compare-row muted">and {figure(moved - shown.length)} more</div>}
    </li>
  );
}

function Section({ title, tone, changes }: { title: string; tone: Tone; changes: ReleaseChange[] }): ReactNode {
  if (changes.length === 0) return null;
  return (
    <>
      <h2>
        <ToneIcon tone={tone} />
        {title}
      </h2>
      <ul>
        {changes.map((change) => (
          <Change key={change.description} change={change} />
        ))}
      </ul>
    </>
  );
}

/** What Kubernetes changed between two releases, and the pods that each change moves. */
export function ReleaseChanges({ upgrade: { changes, notes } }: { upgrade: Upgrade }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus.
    <div className="release-changes" tabIndex={0}>
      <Section title="Moves pods here" tone="warning" changes={changes.filter(({ moved }) => moved > 0)} />
      <Section title="Not simulated" tone="info" changes={changes.filter(({ modelled }) => !modelled)} />
      <Section
        title="Moves nothing here"
        tone="good"
        changes={changes.filter(({ moved, modelled }) => modelled && moved === 0)}
      />
      {notes.length > 0 && <p className="muted">{notes.join(" ")}</p>}
    </div>
  );
}
