import type { ReactNode } from "react";
import { useRun } from "../../store/run.ts";
import { showAnswers, showInputs, useView } from "../../store/view.ts";
import { Tabs } from "../controls/Tabs.tsx";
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

export function InputsPane(): ReactNode {
  return (
    <Tabs
      label="Inputs"
      value={useView((view) => view.inputPanel)}
      onChange={showInputs}
      tabs={[
        { id: "knobs", title: "Knobs", content: <KnobsPanel /> },
        { id: "steps", title: "Steps", content: <StepsPanel /> },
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

export function AnswersPane(): ReactNode {
  return (
    <Tabs
      label="Answers"
      value={useView((view) => view.answerPanel)}
      onChange={showAnswers}
      aside={<ExpectationTicks />}
      tabs={[
        { id: "why", title: "Why", content: <WhyPanel /> },
        { id: "odds", title: "Odds", content: <OddsPanel /> },
        { id: "safety", title: "Safety", content: <SafetyPanel /> },
        { id: "fixes", title: "Fixes", content: <FixesPanel /> },
        { id: "autoscaler", title: "Autoscaler", content: <AutoscalerPanel /> },
      ]}
    />
  );
}
