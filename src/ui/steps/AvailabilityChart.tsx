import { curveStepAfter, line, scaleLinear } from "d3";
import { memo, type PointerEvent, type ReactNode } from "react";
import { availableAt } from "../../analysis/compare/availability.ts";
import { type ChartLine, thinned } from "../../analysis/compare/chart.ts";
import { looksOf } from "../../grid/palette.ts";
import { eventCount } from "../../model/events.ts";
import { plural } from "../../model/phrase.ts";
import type { Timeline } from "../../model/timeline.ts";
import { seek } from "../../store/playback.ts";
import { useQuery } from "../../store/use-query.ts";
import { useView } from "../../store/view.ts";
import { WorkloadMark } from "../cluster/WorkloadMark.tsx";

const [WIDTH, HEIGHT] = [300, 16];
const stepped = line().curve(curveStepAfter);

interface LineProps {
  timeline: Timeline;
  data: ChartLine;
}

const Plot = memo(function Plot({ timeline, data }: LineProps): ReactNode {
  const end = eventCount(timeline);
  const { positions, counts } = thinned(data, end, WIDTH);
  const x = scaleLinear([0, end || 1], [0, WIDTH]);
  const y = scaleLinear([0, Math.max(1, ...counts, ...data.desired)], [HEIGHT - 1, 1]);
  const path = (at: number[], values: number[]): string =>
    `${stepped(values.map((value, index) => [x(at[index] ?? end), y(value)]))}H${WIDTH}`;
  const starts = timeline.playedSteps.map(({ start }, index) => start + Math.min(index, 1));
  const available = path(positions, counts);
  return (
    <g color={looksOf(timeline)[data.workload]?.colour}>
      <path className="steps-plot-area" d={`${available}V${HEIGHT}H0Z`} />
      <path
        className="steps-plot-marks"
        d={starts
          .slice(1)
          .map((start) => `M${x(start)} 0V${HEIGHT}`)
          .join("")}
      />
      <path className="steps-plot-desired" d={path(starts, data.desired)} />
      <path className="steps-plot-line" d={available} />
    </g>
  );
});

function Line({ timeline, data, playedStep }: LineProps & { playedStep: number }): ReactNode {
  const position = useView((view) => view.position);
  const end = eventCount(timeline);
  function scrub({ buttons, clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons === 1) seek(Math.round(((clientX - left) / width) * end));
  }
  return (
    <tr>
      <th scope="row">
        <span>
          <WorkloadMark timeline={timeline} workload={data.workload} />
          <span className="steps-workload">{timeline.workloads[data.workload]?.name}</span>
        </span>
      </th>
      <td className="steps-plot" onPointerDown={scrub} onPointerMove={scrub}>
        <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
          <Plot timeline={timeline} data={data} />
          <path className="steps-plot-playhead" d={`M${(WIDTH * position) / (end || 1)} 0V${HEIGHT}`} />
        </svg>
      </td>
      <td>
        {availableAt(data, position)} of {data.desired[playedStep]}
      </td>
      <td className="muted" title="The fewest available during this step">
        fewest {data.fewest[playedStep]}
      </td>
    </tr>
  );
}

/** A row a workload, on the timeline's own scale. The dashed line is the replicas wanted. */
export function AvailabilityChart({ timeline, playedStep }: { timeline: Timeline; playedStep: number }): ReactNode {
  const { data } = useQuery("whatif.chart", null);
  if (!data?.lines.length) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section className="steps-chart" aria-label="Available replicas" tabIndex={0}>
      <table>
        <tbody>
          {data.lines.map((entry) => (
            <Line key={entry.workload} timeline={timeline} data={entry} playedStep={playedStep} />
          ))}
        </tbody>
      </table>
      {data.others > 0 && <p className="muted">and {plural(data.others, "workload")} whose dips are no deeper</p>}
    </section>
  );
}
