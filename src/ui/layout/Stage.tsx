import type { ReactNode } from "react";
import { useDocument } from "../../store/document.ts";
import { useOverlay } from "../../store/overlay.ts";
import { useRun } from "../../store/run.ts";
import { ClusterView } from "../cluster/ClusterView.tsx";
import { useLessonAwaited } from "../lessons/awaited.ts";
import { Headline } from "../timeline/Headline.tsx";
import { TimelineBar } from "../timeline/TimelineBar.tsx";
import { Contained } from "./deferred.tsx";
import { CompareView } from "./parts.ts";

/** The outcome in a sentence, the picture, and the timeline that plays it. */
export function Stage({ withTimeline = true, aside }: { withTimeline?: boolean; aside?: ReactNode }): ReactNode {
  const comparing = useDocument(({ baseline }) => baseline !== undefined);
  const predicting = useOverlay((overlay) => overlay.scoresHidden);
  const stale = useRun((run) => run.stale || run.overdue !== undefined);
  return (
    <section className="stage" aria-label="Placement" data-veiled={useLessonAwaited()}>
      <div className="stage-head">
        <Headline />
        {aside}
      </div>
      <div className="stage-picture" data-stale={stale}>
        <Contained>{comparing && !predicting ? <CompareView /> : <ClusterView />}</Contained>
      </div>
      {withTimeline && <TimelineBar />}
    </section>
  );
}
