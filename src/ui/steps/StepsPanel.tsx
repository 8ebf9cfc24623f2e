import { type ReactNode, useRef } from "react";
import type { Timeline } from "../../model/timeline.ts";
import { act } from "../../store/hands.ts";
import { useRun } from "../../store/run.ts";
import { useView } from "../../store/view.ts";
import { VirtualList } from "../controls/VirtualList.tsx";
import { AddStepMenu } from "./AddStepMenu.tsx";
import { AvailabilityChart } from "./AvailabilityChart.tsx";
import { ChapterRow } from "./ChapterRow.tsx";
import "./steps.css";

function Chapters({ timeline }: { timeline: Timeline }): ReactNode {
  const { chapters } = timeline;
  const current = useView(({ position }) =>
    Math.max(
      0,
      chapters.findLastIndex(({ start }) => start < position),
    ),
  );
  const panel = useRef<HTMLDivElement>(null);
  const focus = (selector: string): void => panel.current?.querySelector<HTMLElement>(selector)?.focus();

  // Rows stay where they are and their steps change, so the focus is sent after the step.
  async function move(chapter: number, by: 1 | -1): Promise<void> {
    await act({ kind: "move-step", index: chapter - 1, to: chapter - 1 + by });
    focus(`[aria-label="Move step ${chapter + by} ${by < 0 ? "earlier" : "later"}"]`);
  }

  function remove(chapter: number): void {
    if (chapter === chapters.length - 1) focus(".steps-bar button");
    void act({ kind: "remove-step", index: chapter - 1 });
  }

  return (
    <div className="steps" ref={panel}>
      <div className="steps-list">
        <VirtualList label="Chapters" items={chapters} rowHeight={26} current={current}>
          {(_, index) => (
            <>
              <ChapterRow
                timeline={timeline}
                index={index}
                isCurrent={index === current}
                onMove={(by) => move(index, by)}
                onRemove={() => remove(index)}
              />
              {chapters.length === 1 && (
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
        {chapters.length > 1 && <span className="muted">Available replicas, against those wanted</span>}
      </div>
      {chapters.length > 1 && <AvailabilityChart timeline={timeline} chapter={current} />}
    </div>
  );
}

export function StepsPanel(): ReactNode {
  const timeline = useRun((run) => run.timeline);
  return timeline ? <Chapters timeline={timeline} /> : <p className="empty">Steps are listed once the text runs.</p>;
}
