import type { ReactNode } from "react";
import { useOverlay } from "../../store/overlay.ts";
import { useRun } from "../../store/run.ts";
import { showAnswers, showInputs, useView } from "../../store/view.ts";
import { Tabs } from "../controls/Tabs.tsx";
import { useLessonAwaited } from "../lessons/awaited.ts";
import {
  AutoscalerPanel,
  ExpectationTicks,
  FixesPanel,
  KnobsPanel,
  OddsPanel,
  ProblemsPanel,
  SafetyPanel,
  StepsPanel,
  WhyPanel,
} from "./parts.ts";

/** Keeps back what tells how the run ends while a lesson asks that very thing. */
function AfterPrediction({ children }: { children: ReactNode }): ReactNode {
  const predicting = useOverlay((overlay) => overlay.scoresHidden);
  if (useLessonAwaited()) return null;
  return predicting ? <p className="empty">Make your prediction first. The reasons follow.</p> : children;
}

function ProblemCount(): ReactNode {
  const diagnostics = useRun((run) => run.diagnostics);
  const worst = (["error", "warning"] as const).find((tone) => diagnostics.some(({ severity }) => severity === tone));
  if (diagnostics.length === 0) return null;
  return (
    <span className="badge" data-tone={worst}>
      {diagnostics.length}
    </span>
  );
}

export function InputsPane({ aside }: { aside?: ReactNode }): ReactNode {
  return (
    <Tabs
      label="Inputs"
      value={useView((view) => view.inputPanel)}
      onChange={showInputs}
      aside={aside}
      tabs={[
        { id: "knobs", title: "Knobs", content: <KnobsPanel /> },
        {
          id: "steps",
          title: "Steps",
          content: (
            <AfterPrediction>
              <StepsPanel />
            </AfterPrediction>
          ),
        },
        {
          id: "problems",
          title: (
            <>
              Problems <ProblemCount />
            </>
          ),
          content: <ProblemsPanel />,
        },
      ]}
    />
  );
}

export function AnswersPane({ aside }: { aside?: ReactNode }): ReactNode {
  const predicting = useOverlay((overlay) => overlay.scoresHidden);
  return (
    <Tabs
      label="Answers"
      value={useView((view) => view.answerPanel)}
      onChange={showAnswers}
      aside={
        <>
          {!predicting && <ExpectationTicks />}
          {aside}
        </>
      }
      tabs={[
        {
          id: "why",
          title: "Why",
          content: (
            <AfterPrediction>
              <WhyPanel />
            </AfterPrediction>
          ),
        },
        {
          id: "odds",
          title: "Odds",
          content: (
            <AfterPrediction>
              <OddsPanel />
            </AfterPrediction>
          ),
        },
        {
          id: "safety",
          title: "Safety",
          content: (
            <AfterPrediction>
              <SafetyPanel />
            </AfterPrediction>
          ),
        },
        {
          id: "fixes",
          title: "Fixes",
          content: (
            <AfterPrediction>
              <FixesPanel />
            </AfterPrediction>
          ),
        },
        {
          id: "autoscaler",
          title: "Autoscaler",
          content: (
            <AfterPrediction>
              <AutoscalerPanel />
            </AfterPrediction>
          ),
        },
      ]}
    />
  );
}
