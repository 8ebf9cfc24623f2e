import type { ReactNode } from "react";
import type { UncheckedFinding } from "../../analysis/findings/unchecked.ts";
import { LineLink } from "../controls/LineLink.tsx";
import { ToneIcon } from "../controls/Notice.tsx";

const MOST_SHOWN = 5;

export function UncheckedList({ unchecked }: { unchecked: readonly UncheckedFinding[] }): ReactNode {
  if (unchecked.length === 0) return null;
  return (
    <ul className="answer-list" aria-label="Not checked">
      {unchecked.slice(0, MOST_SHOWN).map(({ subject, message, line }) => (
        <li key={`${subject} ${message}`}>
          <ToneIcon tone="warning" />
          <span>
            {message} <LineLink line={line} />
          </span>
        </li>
      ))}
      {unchecked.length > MOST_SHOWN && <li className="muted">And {unchecked.length - MOST_SHOWN} more.</li>}
    </ul>
  );
}
