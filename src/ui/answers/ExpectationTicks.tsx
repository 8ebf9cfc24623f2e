import type { ReactNode } from "react";
import { countOf } from "../../model/collections.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import { showAnswers } from "../../store/view.ts";
import { Button } from "../controls/Button.tsx";
import { ToneIcon } from "../controls/Notice.tsx";
import "./safety.css";

const MOST_TICKS = 6;

/** The scenario's expectations in the run on show, a tick or a cross each. */
export function ExpectationTicks(): ReactNode {
  const { data: verdicts = [] } = useQuery("answers.expectations", null);
  const stale = useRun((run) => run.stale || run.overdue !== undefined);
  if (stale || verdicts.length === 0) return null;
  const met = `${countOf(verdicts, ({ holds }) => holds)} of ${verdicts.length}`;
  const ticks =
    verdicts.length > MOST_TICKS ? [verdicts.every(({ holds }) => holds)] : verdicts.map(({ holds }) => holds);
  return (
    <Button
      small
      variant="quiet"
      className="safety-ticks"
      aria-label={`${met} expectations met`}
      title={verdicts.map(({ holds, claim, found }) => `${holds ? "✓" : "✗"} ${claim}: ${found}`).join("\n")}
      onClick={() => showAnswers("safety")}
    >
      {[...ticks.entries()].map(([place, holds]) => (
        <ToneIcon key={place} tone={holds ? "good" : "error"} />
      ))}
      <span className="wide-only">{met} expectations met</span>
    </Button>
  );
}
