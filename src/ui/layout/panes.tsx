import type { ReactNode } from "react";
import { useDocument } from "../../store/document.ts";
import { useOverlay } from "../../store/overlay.ts";
import { useRun } from "../../store/run.ts";
import { type AnswerPanel, showAnswers, showInputs, useView } from "../../store/view.ts";
import { useDrifted } from "../cluster/use-drifted.ts";
import { type Tab, Tabs } from "../controls/Tabs.tsx";
import { useLessonAwaited } from "../lessons/awaited.ts";
import {
  AttentionPanel,
  AutoscalerPanel,
  CapacityPanel,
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

const ANSWERS: Tab<AnswerPanel>[] = (
  [
    ["attention", "Attention", AttentionPanel],
    ["why", "Why", WhyPanel],
    ["odds", "Odds", OddsPanel],
    ["safety", "Safety", SafetyPanel],
    ["capacity", "Capacity", CapacityPanel],
    ["fixes", "Fixes", FixesPanel],
    ["autoscaler", "Autoscaler", AutoscalerPanel],
  ] as const
).map(([id, title, Panel]) => ({
  id,
  title,
  content: (
    <AfterPrediction>
      <Panel />
    </AfterPrediction>
  ),
}));

export function AnswersPane({ aside }: { aside?: ReactNode }): ReactNode {
  const predicting = useOverlay((overlay) => overlay.scoresHidden);
  const isImported = useDocument(({ dump }) => dump !== undefined);
  const current = useView((view) => view.answerPanel);
  const hasDrift = useDrifted() !== undefined;
  // These two would only be noise beside a small scenario, until it drifts or they are asked for.
  const hidden = isImported ? [] : ["capacity", ...(hasDrift && !predicting ? [] : ["attention"])];
  return (
    <Tabs
      label="Answers"
      value={current}
      onChange={showAnswers}
      aside={
        <>
          {!predicting && <ExpectationTicks />}
          {aside}
        </>
      }
      tabs={ANSWERS.filter(({ id }) => id === current || !hidden.includes(id))}
    />
  );
}
