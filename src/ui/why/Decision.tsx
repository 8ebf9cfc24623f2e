import { Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { withShortNames } from "../../analysis/why/renamed.ts";
import { asideOf, verdictOf } from "../../analysis/why/verdict.ts";
import type { Explanation } from "../../model/explanation.ts";
import { podName } from "../../model/short-names.ts";
import { useEmbed } from "../../store/embed.ts";
import { useRun } from "../../store/run.ts";
import { showAnswers } from "../../store/view.ts";
import { Button } from "../controls/Button.tsx";
import { NoFit } from "./NoFit.tsx";
import { Ranking } from "./Ranking.tsx";
import { NodePicker, WhyNotHere } from "./WhyNotHere.tsx";

export function Decision({ explanation }: { explanation: Explanation }): ReactNode {
  const [asked, setAsked] = useState<string>();
  const embedded = useEmbed(({ embed }) => embed !== undefined);
  const timeline = useRun((run) => run.timeline);
  const node = explanation.nodes.find(({ name }) => name === asked);
  const name = timeline ? podName(timeline, explanation.pod) : explanation.pod;
  const unplaced = explanation.basis === "no-fit";
  return (
    <div className="why">
      <div className="why-main">
        <div className="why-head">
          <p className="why-verdict">
            {(explanation.basis === "scored" || node || name === explanation.pod) && (
              <strong title={explanation.pod}>
                {name}
                {!node && ": "}
              </strong>
            )}
            {!node && verdictOf(timeline ? withShortNames(explanation, timeline) : explanation)}{" "}
            <span className="muted">{!node && asideOf(explanation)}</span>
          </p>
          {unplaced && explanation.decision >= 0 && !explanation.preemption && !embedded && (
            <Button small icon={Wrench} onClick={() => showAnswers("fixes")}>
              Find a fix
            </Button>
          )}
          <NodePicker nodes={explanation.nodes} onPick={setAsked} />
        </div>
        <div className="fill">
          {unplaced ? (
            <NoFit explanation={explanation} onAsk={setAsked} />
          ) : (
            <Ranking explanation={explanation} asked={asked} onAsk={setAsked} />
          )}
        </div>
      </div>
      {node && <WhyNotHere explanation={explanation} node={node} onClose={() => setAsked(undefined)} />}
    </div>
  );
}
