import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import type { Draw } from "../../analysis/run/rerun.ts";
import type { Safety } from "../../analysis/safety/safety.ts";
import { safetySentence, safetyTone } from "../../analysis/safety/words.ts";
import { openDraw } from "../../store/answers.ts";
import { showAnswers } from "../../store/view.ts";
import { Button } from "../controls/Button.tsx";
import { LineLink } from "../controls/LineLink.tsx";
import { ToneIcon } from "../controls/Notice.tsx";
import { useShortNames } from "../use-short-names.ts";
import { Analysis, Notes, useAnalysis } from "./Analysis.tsx";
import { SafetyTable } from "./SafetyTable.tsx";
import { UncheckedList } from "./UncheckedList.tsx";
import "./safety.css";

const MOST_FAULTS = 5;

interface FindingProps {
  holds?: boolean;
  line?: number;
  draw: Draw;
  children: ReactNode;
}

function Finding({ holds, line, draw, children }: FindingProps): ReactNode {
  return (
    <li>
      <ToneIcon tone={holds ? "good" : "error"} />
      <span>
        {children} <LineLink line={line} />{" "}
        {!draw.own && (
          <button type="button" className="link" onClick={() => openDraw(draw)}>
            Open seed {draw.seed}
          </button>
        )}
      </span>
    </li>
  );
}

function Findings({ safety: { expectations, faults } }: { safety: Safety }): ReactNode {
  const shortened = useShortNames();
  if (expectations.length + faults.length === 0) return null;
  return (
    <ul className="answer-list" aria-label="Expectations and faults">
      {expectations.map(({ claim, found, ...rest }) => (
        <Finding key={`${claim} ${rest.line}`} {...rest}>
          {claim}
          <span className="muted">: {shortened(found)}.</span>
        </Finding>
      ))}
      {faults.slice(0, MOST_FAULTS).map(({ text, line, draw }) => (
        <Finding key={text} line={line} draw={draw}>
          {shortened(text)}
        </Finding>
      ))}
      {faults.length > MOST_FAULTS && <li className="muted">And {faults.length - MOST_FAULTS} more.</li>}
    </ul>
  );
}

function headline(safety: Safety): ReactNode {
  return (
    <>
      <ToneIcon tone={safetyTone(safety)} />
      <span>{safetySentence(safety)}</span>
      {safetyTone(safety) === "error" && (
        <Button small icon={Wrench} onClick={() => showAnswers("fixes")}>
          Find a fix
        </Button>
      )}
    </>
  );
}

export function SafetyPanel(): ReactNode {
  return (
    <div className="answer">
      <Analysis
        state={useAnalysis("answers.safety", null)}
        doing="Trying rollouts, drains and outages"
        headline={headline}
      >
        {(safety) => (
          <>
            <Findings safety={safety} />
            <UncheckedList unchecked={safety.unchecked} />
            {safety.rows.length > 0 && <SafetyTable safety={safety} />}
            <Notes notes={safety.notes} />
          </>
        )}
      </Analysis>
    </div>
  );
}
