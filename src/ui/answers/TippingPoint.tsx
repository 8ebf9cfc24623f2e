import { type ReactNode, useEffect } from "react";
import { type Knob, knobTitle } from "../../analysis/knobs/knob.ts";
import { stretchesOf } from "../../analysis/sweep/stretches.ts";
import type { Sweep } from "../../analysis/sweep/sweep.ts";
import { bareName } from "../../model/phrase.ts";
import { useChosen } from "../../store/focus.ts";
import { markFlips, turnKnob } from "../../store/knobs.ts";
import { useView } from "../../store/view.ts";
import { Analysis, useAnalysis } from "./Analysis.tsx";
import { SweepChart } from "./SweepChart.tsx";
import "./sweep.css";

function Stretches({ sweep, knob }: { sweep: Sweep; knob: Knob }): ReactNode {
  const pod = bareName(sweep.pod ?? "");
  return (
    <ul className="sweep-stretches" aria-label="Outcomes">
      {stretchesOf(sweep).map(({ values, present, point, outcome }) => (
        <li key={values}>
          <button
            type="button"
            aria-current={present}
            title={`Set it to ${point.value}`}
            onClick={() => turnKnob(knob, point.value)}
          >
            <strong>{values}</strong>
            <span>
              {outcome}
              {point.node && <span className="muted">{`; ${pod} goes to ${point.node}`}</span>}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function TippingPoint({ knob }: { knob: Knob }): ReactNode {
  // Playback selects one decision after another, too fast to sweep each.
  const decision = useView((view) => (view.playing ? undefined : view.decision));
  const chosen = useChosen((now) => now.chosen);
  const state = useAnalysis("answers.sweep", { id: knob.id, decision, chosen });
  const sweep = state.pending ? undefined : state.data;
  useEffect(() => {
    if (sweep)
      markFlips(
        sweep.knob,
        sweep.points.flatMap(({ flips, inexact, value }) => (flips && !inexact ? value : [])),
      );
  }, [sweep]);
  return (
    <div className="sweep">
      <h2>Tipping point of {knobTitle(knob)}</h2>
      <Analysis state={state} doing="Trying each value" headline={(result) => result?.summary}>
        {(result) =>
          result && (
            <>
              {result.why && <p className="muted">{result.why}</p>}
              <SweepChart sweep={result} />
              <Stretches sweep={result} knob={knob} />
            </>
          )
        }
      </Analysis>
    </div>
  );
}
