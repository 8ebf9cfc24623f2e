import { Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { withShortNames } from "../../analysis/why/renamed.ts";
import { asideOf, verdictOf } from "../../analysis/why/verdict.ts";
import { eventAt, eventCount } from "../../model/events.ts";
import type { Explanation } from "../../model/explanation.ts";
import { podName } from "../../model/short-names.ts";
import type { Timeline } from "../../model/timeline.ts";
import { describeVolumeWait, type VolumeWait } from "../../model/volume-wait.ts";
import { useEmbed } from "../../store/embed.ts";
import { useRun } from "../../store/run.ts";
import { showAnswers } from "../../store/view.ts";
import { Button } from "../controls/Button.tsx";
import { NoFit } from "./NoFit.tsx";
import { Ranking } from "./Ranking.tsx";
import { NodePicker, WhyNotHere } from "./WhyNotHere.tsx";

/** What the pod met on the node that the decision gave it. */
function waitAfter(decision: number, timeline: Timeline): VolumeWait | undefined {
  const next = (timeline.decisionEvents[decision] ?? Number.POSITIVE_INFINITY) + 1;
  if (next >= eventCount(timeline)) return undefined;
  const [bound, event] = [eventAt(timeline, next - 1), eventAt(timeline, next)];
  return bound.kind === "bound" && event.kind === "volume-wait" && event.pod === bound.pod
    ? timeline.volumeWaits[event.wait]
    : undefined;
}

export function Decision({ explanation }: { explanation: Explanation }): ReactNode {
  const [asked, setAsked] = useState<string>();
  const embedded = useEmbed(({ embed }) => embed !== undefined);
  const timeline = useRun((run) => run.timeline);
  const node = explanation.nodes.find(({ name }) => name === asked);
  const name = timeline ? podName(timeline, explanation.pod) : explanation.pod;
  const wait = timeline && waitAfter(explanation.decision, timeline);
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
        {wait && !node && <p className="why-wait">There it {describeVolumeWait(wait)}.</p>}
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
