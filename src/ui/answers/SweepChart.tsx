import { scaleLinear } from "d3";
import type { ReactNode } from "react";
import { shortKey } from "../../analysis/rules/terms.ts";
import type { Sweep } from "../../analysis/sweep/sweep.ts";
import { looksOf } from "../../grid/palette.ts";
import { bareName } from "../../model/phrase.ts";
import { useRun } from "../../store/run.ts";
import { type Lane, lanesOf, type Series, seriesOf, spaced } from "./sweep-layout.ts";

const WIDTH = 488;
const LEFT = 34;
const RIGHT = 372;
const CAPTION = 20;
const PLOT = 96;
const LANE = 16;
const LABEL_GAP = 12;
const LONGEST_LABEL = 18;
const CHARACTER = 6.5;
const DASHES = [undefined, "5 3", "2 3", "8 3 2 3"];

/** Where the column of a value begins. */
type Across = (index: number) => number;

/** Long node names differ at their end. */
function clipped(label: string, most = LONGEST_LABEL): string {
  return label.length > most ? `…${label.slice(1 - most)}` : label;
}

function Scores({ series, winner, x }: { series: Series[]; winner: string | null; x: Across }): ReactNode {
  const totals = series.flatMap((line) => line.totals).filter((total) => total !== null);
  const [least, most] = [Math.min(...totals), Math.max(...totals)];
  const y = scaleLinear([least, most], [CAPTION + PLOT - 6, CAPTION + 6]);
  const last = (line: Series): number => line.totals.findLast((total) => total !== null) ?? 0;
  const lines = series.toSorted((a, b) => last(b) - last(a));
  const labels = spaced(
    lines.map((line) => y(last(line))),
    LABEL_GAP,
    CAPTION + PLOT - 4,
  );
  const pathOf = (line: Series): string =>
    line.totals
      .map((total, at) =>
        total === null ? "" : `${line.totals[at - 1] == null ? "M" : "L"}${x(at)} ${y(total)}H${x(at + 1)}`,
      )
      .join("");
  return (
    <>
      {[...new Set([least, most])].map((total) => (
        <text key={total} x={LEFT - 6} y={y(total)} textAnchor="end">
          {total}
        </text>
      ))}
      {lines.map((line, index) => {
        const isWinner = line.nodes.includes(winner ?? "");
        const name = clipped(
          (isWinner ? winner : line.nodes[0]) ?? "",
          LONGEST_LABEL - (line.nodes.length > 1 ? 7 : 0),
        );
        return (
          <g key={line.nodes[0]} className="sweep-line" data-winner={isWinner}>
            <title>{line.nodes.join(", ")}</title>
            <path d={pathOf(line)} strokeDasharray={isWinner ? undefined : DASHES[index % DASHES.length]} />
            <text x={RIGHT + 6} y={labels[index]}>
              {line.nodes.length > 1 ? `${name}, ${line.nodes.length - 1} more` : name}
            </text>
          </g>
        );
      })}
    </>
  );
}

function Lanes({
  lanes,
  top,
  colour,
  x,
}: {
  lanes: Lane[];
  top: number;
  colour: string | undefined;
  x: Across;
}): ReactNode {
  const most = Math.max(...lanes.flatMap(({ bars }) => bars.map(({ count }) => count)));
  return lanes.map(({ label, isPending, bars }, index) => (
    <g key={label} transform={`translate(0 ${top + index * LANE})`}>
      {bars.map(({ start, end, count }) => (
        <g key={start}>
          <rect
            x={x(start)}
            width={x(end) - x(start)}
            height={LANE - 2}
            fill={isPending ? "var(--error)" : colour}
            opacity={0.12 + (0.38 * count) / most}
          />
          {x(end) - x(start) > String(count).length * CHARACTER && (
            <text className="sweep-count" x={(x(start) + x(end)) / 2} y={LANE / 2 - 1} textAnchor="middle">
              {count}
            </text>
          )}
        </g>
      ))}
      <text x={RIGHT + 6} y={LANE / 2 - 1}>
        {clipped(label)}
      </text>
    </g>
  ));
}

export function SweepChart({ sweep }: { sweep: Sweep }): ReactNode {
  const timeline = useRun((run) => run.timeline);
  const { points, pod, workload } = sweep;
  const [series, lanes] = [seriesOf(sweep), lanesOf(sweep)];
  if (!timeline || pod === null || series.length + lanes.length === 0) return null;
  const owner = timeline.workloads.findIndex(({ namespace, name }) => `${namespace}/${name}` === workload);
  const x: Across = (index) => LEFT + ((RIGHT - LEFT) * index) / points.length;
  const now = points.findIndex(({ value }) => value === sweep.value);
  const lanesTop = CAPTION + (series.length > 0 ? CAPTION + PLOT : 0);
  const bottom = lanesTop + lanes.length * LANE;
  const bands = [...(series.length > 0 ? [[CAPTION, PLOT]] : []), [lanesTop, bottom - lanesTop]] as [number, number][];
  const labels = points.map(({ value }) => clipped(shortKey(String(value)), 14));
  const stride = Math.ceil((Math.max(...labels.map(({ length }) => length + 2)) * CHARACTER) / (x(1) - x(0)));
  const isLabelled = (index: number): boolean => (index - now) % stride === 0;
  return (
    <svg
      className="sweep-chart"
      viewBox={`0 0 ${WIDTH} ${bottom + 18}`}
      role="img"
      aria-label="Scores and placement at each value; the outcomes follow as a list"
    >
      {bands.map(([y, height]) => (
        <g key={y}>
          <rect className="sweep-ground" x={LEFT} y={y} width={RIGHT - LEFT} height={height} />
          <rect className="sweep-now" x={x(now)} y={y} width={x(1) - x(0)} height={height} />
          <path
            className="sweep-flip"
            d={points.map(({ flips }, at) => (flips ? `M${x(at)} ${y}v${height}` : "")).join("")}
          />
        </g>
      ))}
      {series.length > 0 && (
        <>
          <text className="sweep-caption" x={LEFT} y={CAPTION - 9}>
            Each node's score for {bareName(pod)}
          </text>
          <Scores series={series} winner={points[now]?.node ?? null} x={x} />
        </>
      )}
      <text className="sweep-caption" x={LEFT} y={lanesTop - 9}>
        Pods of {bareName(workload ?? "")} at the end
      </text>
      <Lanes lanes={lanes} top={lanesTop} colour={looksOf(timeline)[owner]?.colour} x={x} />
      {points.map(
        ({ value }, index) =>
          isLabelled(index) && (
            <text
              key={value}
              className={index === now ? "sweep-present" : undefined}
              x={x(index + 0.5)}
              y={bottom + 10}
              textAnchor="middle"
            >
              {labels[index]}
            </text>
          ),
      )}
    </svg>
  );
}
