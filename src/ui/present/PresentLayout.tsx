import { ChevronLeft, ChevronRight, X } from "lucide-react";
import { type CSSProperties, type ReactNode, useSyncExternalStore } from "react";
import { colouredWorkloads, legendOf } from "../../grid/legend.ts";
import { eventCount } from "../../model/events.ts";
import type { Timeline } from "../../model/timeline.ts";
import { present } from "../../store/layout.ts";
import { useRun } from "../../store/run.ts";
import { useView } from "../../store/view.ts";
import { GridPicture } from "../cluster/GridPicture.tsx";
import { useGridView } from "../cluster/state.ts";
import { WorkloadMark } from "../cluster/WorkloadMark.tsx";
import { IconButton } from "../controls/Button.tsx";
import { useTalk } from "./use-talk.ts";
import "./present.css";

function onResize(listener: () => void): () => void {
  addEventListener("resize", listener);
  return () => removeEventListener("resize", listener);
}

/** Twice the size on a 1280×720 projector, and less as it takes to keep every node in view. */
function useScale({ nodes }: Timeline): number {
  const screen = useSyncExternalStore(onResize, () => Math.min(innerWidth / 1280, innerHeight / 720));
  return Math.max(1, screen * Math.min(2, Math.max(1.2, 5.6 / Math.sqrt(nodes.length))));
}

/** At this size most pods have room only for their shape. */
function Workloads({ timeline }: { timeline: Timeline }): ReactNode {
  return (
    <ul className="present-workloads" aria-label="Workloads">
      {legendOf(timeline, colouredWorkloads(timeline)).map(({ workload, name }) => (
        <li key={workload}>
          <WorkloadMark timeline={timeline} workload={workload} />
          {name}
        </li>
      ))}
    </ul>
  );
}

function Talk({ timeline }: { timeline: Timeline }): ReactNode {
  const view = useGridView(timeline);
  const position = useView((shown) => shown.position);
  const { sentence, move, ready } = useTalk(timeline);
  const style = { "--scale": useScale(timeline) } as CSSProperties;
  return (
    <>
      <h1 className="present-sentence" aria-live="polite">
        {ready && sentence}
      </h1>
      <div className="present-picture" style={style}>
        <div>{ready && <GridPicture label="Cluster" view={view} />}</div>
      </div>
      <div className="present-foot">
        <Workloads timeline={timeline} />
        <IconButton icon={ChevronLeft} label="Step back" onClick={() => move(-1)} />
        <IconButton icon={ChevronRight} label="Step forward" onClick={() => move(1)} />
        <progress
          className="progress"
          aria-label="Position in the run"
          value={position}
          max={eventCount(timeline) || 1}
        />
        <IconButton icon={X} label="Stop presenting" onClick={() => present(false)} />
      </div>
    </>
  );
}

/** The grid and one sentence, for a projector. */
export function PresentLayout(): ReactNode {
  const timeline = useRun((run) => run.timeline);
  const stale = useRun((run) => run.stale);
  if (timeline && !stale)
    return (
      <div className="present">
        <Talk timeline={timeline} />
      </div>
    );
  return (
    stale && (
      <p className="empty">
        The text has an error, so there is nothing to present.{" "}
        <button type="button" className="link" onClick={() => present(false)}>
          Open it in the editor
        </button>
      </p>
    )
  );
}
