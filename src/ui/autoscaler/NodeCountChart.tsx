import { curveStepAfter, line, max, scaleLinear } from "d3";
import { type ReactNode, useMemo } from "react";
import type { UsageOverTime } from "../../analysis/autoscaler/usage.ts";
import { formatDuration } from "../../model/duration.ts";
import { eventAt, eventCount } from "../../model/events.ts";
import { plural } from "../../model/phrase.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useView } from "../../store/view.ts";

const [WIDTH, HEIGHT] = [240, 60];
const stepped = line().curve(curveStepAfter);
const HOURS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

function timeAt(timeline: Timeline, position: number): number {
  if (position >= eventCount(timeline)) return timeline.duration;
  return position === 0 ? 0 : eventAt(timeline, position - 1).time;
}

/** Over simulated time, so that its area is the node-hours. A run in which no time passes is drawn event by event. */
export function NodeCountChart({ timeline, usage }: { timeline: Timeline; usage: UsageOverTime }): ReactNode {
  const position = useView((view) => view.position);
  const { counts, nodeHours, nodeHoursUnscaled } = usage;
  const { duration } = timeline;
  const end = duration || eventCount(timeline) || 1;
  const most = max(counts, ({ count }) => count) ?? 0;
  const path = useMemo(() => {
    const x = scaleLinear([0, end], [0, WIDTH]);
    const y = scaleLinear([0, most || 1], [HEIGHT, 1]);
    return `${stepped(counts.map((point) => [x(duration ? point.time : point.position), y(point.count)]))}H${WIDTH}`;
  }, [counts, duration, end, most]);
  const now = counts.findLast((point) => point.position <= position)?.count ?? 0;
  const playhead = (WIDTH * (duration ? timeAt(timeline, position) : position)) / end;
  const label = `Node count: ${counts[0]?.count} at first, ${most} at most, ${counts.at(-1)?.count} at the end`;
  return (
    <figure className="autoscaler-chart">
      <div className="autoscaler-axis" aria-hidden="true">
        <span>{most}</span>
        <span>0</span>
      </div>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" role="img" aria-label={label}>
        <path className="autoscaler-area" d={`${path}V${HEIGHT}H0Z`} />
        <path className="autoscaler-line" d={path} />
        <path className="autoscaler-playhead" d={`M${playhead} 0V${HEIGHT}`} />
      </svg>
      <figcaption>
        <strong>{plural(now, "node")}</strong>
        {duration > 0 &&
          ` · ${HOURS.format(nodeHours)} ${nodeHours === 1 ? "node-hour" : "node-hours"} in ${formatDuration(duration)}`}
        {duration === 0 && <span className="muted"> · no time has passed</span>}
        {nodeHoursUnscaled > 0 && nodeHours !== nodeHoursUnscaled && (
          <span className="muted">, against {HOURS.format(nodeHoursUnscaled)} at the first size</span>
        )}
      </figcaption>
    </figure>
  );
}
