import { type CSSProperties, type ReactNode, useState } from "react";
import type { Chance, Odds, OddsOutcome } from "../../analysis/odds/odds.ts";
import { ARRIVAL_TITLES, oddsSentence, percent } from "../../analysis/odds/words.ts";
import { plural } from "../../model/phrase.ts";
import { openDraw } from "../../store/answers.ts";
import { ToneIcon } from "../controls/Notice.tsx";
import { Analysis, Notes, useAnalysis } from "./Analysis.tsx";
import { UncheckedList } from "./UncheckedList.tsx";
import "./odds.css";

const SHOWN = 4;
const MOST_SHOWN = 50;

function Share({ chance, outcome, of }: { chance: Chance; outcome: OddsOutcome; of: number }): ReactNode {
  const { arrival, runs, share, seed } = chance;
  if (seed === null) return <span className="odds-share muted">0%</span>;
  const label = `${outcome.outcome}: ${runs} of ${plural(of, arrival === "interleaved" ? "interleaved run" : "run")}, ${percent(share)}. Open one`;
  return (
    <button
      type="button"
      className="odds-share"
      style={{ "--share": share } as CSSProperties}
      data-bad={outcome.bad}
      aria-label={label}
      title={label}
      onClick={() => openDraw({ seed, arrival })}
    >
      {percent(share)}
    </button>
  );
}

function Question({
  question: { subject, outcomes },
  odds,
}: {
  question: Odds["questions"][number];
  odds: Odds;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const shown = outcomes
    .filter(({ bad }, index) => isOpen || bad || index < SHOWN || outcomes.length === SHOWN + 1)
    .slice(0, MOST_SHOWN);
  const rest = outcomes.length - shown.length;
  return (
    <div>
      <table className="odds-table" aria-label={subject}>
        <thead>
          <tr>
            <th scope="col">{subject}</th>
            {odds.arrivals.map((arrival) => (
              <th key={arrival} scope="col" className="muted">
                {odds.arrivals.length > 1 ? ARRIVAL_TITLES[arrival] : "Runs"}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((outcome) => (
            <tr key={outcome.outcome}>
              <th scope="row">
                {outcome.bad && <ToneIcon tone="warning" />}
                {outcome.outcome}
              </th>
              {outcome.chances.map((chance) => (
                <td key={chance.arrival}>
                  <Share chance={chance} outcome={outcome} of={odds.runs} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rest > 0 && isOpen && <span className="muted">and {rest} rarer</span>}
      {rest > 0 && !isOpen && (
        <button type="button" className="link" onClick={() => setOpen(true)}>
          Show {rest} rarer
        </button>
      )}
    </div>
  );
}

function Questions({ odds }: { odds: Odds }): ReactNode {
  const open = odds.questions.filter(({ outcomes }) => outcomes.length > 1);
  const settled = odds.questions.filter(({ outcomes }) => outcomes.length === 1);
  return (
    <>
      <div className="odds-questions">
        {open.map((question) => (
          <Question key={question.subject} question={question} odds={odds} />
        ))}
        {settled.length > 0 && (
          <div>
            <h3>In every run</h3>
            <ul className="odds-settled">
              {settled.map(({ subject, outcomes: [only] }) => (
                <li key={subject}>
                  {only?.bad && <ToneIcon tone="warning" />}
                  <span className="muted">{subject}:</span> {only?.outcome}
                </li>
              ))}
            </ul>
          </div>
        )}
      </div>
      <UncheckedList unchecked={odds.unchecked} />
      <Notes notes={open.length > 0 ? ["Click a bar to open such a run.", ...odds.notes] : odds.notes} />
    </>
  );
}

export function OddsPanel(): ReactNode {
  return (
    <div className="answer">
      <Analysis state={useAnalysis("answers.odds", null)} doing="Running it many times" headline={oddsSentence}>
        {(odds) => <Questions odds={odds} />}
      </Analysis>
    </div>
  );
}
