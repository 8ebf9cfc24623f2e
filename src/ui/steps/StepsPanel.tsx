import { type ReactNode, useRef } from "react";
import type { Timeline } from "../../model/timeline.ts";
import { act } from "../../store/cluster-edits.ts";
import { useRun } from "../../store/run.ts";
import { useView } from "../../store/view.ts";
import { VirtualList } from "../controls/VirtualList.tsx";
import { AddStepMenu } from "./AddStepMenu.tsx";
import { AvailabilityChart } from "./AvailabilityChart.tsx";
import { PlayedStepRow } from "./PlayedStepRow.tsx";
import "./steps.css";

function PlayedSteps({ timeline }: { timeline: Timeline }): ReactNode {
  const { playedSteps } = timeline;
  const current = useView(({ position }) =>
    Math.max(
      0,
      playedSteps.findLastIndex(({ start }) => start < position),
    ),
  );
  const panel = useRef<HTMLDivElement>(null);
  const focus = (selector: string): void => panel.current?.querySelector<HTMLElement>(selector)?.focus();

  // Rows stay where they are and their steps change, so the focus is sent after the step.
  async function move(playedStep: number, by: 1 | -1): Promise<void> {
    await act({ kind: "move-step", index: playedStep - 1, to: playedStep - 1 + by });
    focus(`[aria-label="Move step ${playedStep + by} ${by < 0 ? "earlier" : "later"}"]`);
  }

  function remove(playedStep: number): void {
    if (playedStep === playedSteps.length - 1) focus(".steps-bar button");
    void act({ kind: "remove-step", index: playedStep - 1 });
  }

  return (
    <div className="steps" ref={panel}>
      <div className="steps-list">
        <VirtualList label="Played steps" items={playedSteps} rowHeight={26} current={current}>
          {(_, index) => (
            <>
              <PlayedStepRow
                timeline={timeline}
                index={index}
                isCurrent={index === current}
                onMove={(by) => move(index, by)}
                onRemove={() => remove(index)}
              />
              {playedSteps.length === 1 && (
                <p className="steps-note steps-hint">
                  What happens next? Add a rollout, a drain or an outage here, or from a node's or a pod's menu.
                </p>
              )}
            </>
          )}
        </VirtualList>
      </div>
      <div className="steps-bar">
        <AddStepMenu />
        {playedSteps.length > 1 && <span className="muted">Available replicas, against those wanted</span>}
      </div>
      {playedSteps.length > 1 && <AvailabilityChart timeline={timeline} playedStep={current} />}
    </div>
  );
}

export function StepsPanel(): ReactNode {
  const timeline = useRun((run) => run.timeline);
  return timeline ? <PlayedSteps timeline={timeline} /> : <p className="empty">Steps are listed once the text runs.</p>;
}
