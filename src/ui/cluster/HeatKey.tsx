import type { ReactNode } from "react";
import { heatScale, marksOwn, SHADES } from "../../grid/heat.ts";
import { formatShare } from "../../grid/text.ts";
import type { HeatMetric } from "../../grid/view.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useOverlay } from "../../store/overlay.ts";
import { useView } from "../../store/view.ts";
import { Select } from "../controls/Select.tsx";
import { isOverview, useLooking } from "./state.ts";

const METRICS: { value: HeatMetric; label: string }[] = [
  { value: "score", label: "Score" },
  { value: "cpu", label: "CPU" },
  { value: "memory", label: "Memory" },
];

function Sign({ kind, path, children }: { kind: string; path: string; children: string }): ReactNode {
  return (
    <span>
      <svg className="grid" width="10" height="10" aria-hidden="true">
        <rect className="base" width="10" height="10" />
        <path className={`sign ${kind}`} d={path} />
      </svg>
      {children}
    </span>
  );
}

/** What the heat map's shades and signs mean. */
export function HeatKey({ timeline }: { timeline: Timeline }): ReactNode {
  const heat = useLooking((looking) => looking.heat);
  const hidden = useOverlay((overlay) => overlay.scoresHidden);
  const explanation = useView((view) => (hidden || isOverview(view) ? undefined : view.explanation));
  const { metric, low, high } = heatScale({ heat, explanation });
  const format = metric === "score" ? String : formatShare;
  return (
    <div className="cluster-key">
      <Select
        label="Shade nodes by"
        value={metric}
        options={explanation ? METRICS : METRICS.slice(1)}
        onChange={(chosen) => useLooking.setState({ heat: chosen })}
      />
      {high > low && (
        <span>
          {format(low)}
          <span className="cluster-ramp">
            {SHADES.map((opacity) => (
              <i key={opacity} style={{ opacity }} />
            ))}
          </span>
          {format(high)}
        </span>
      )}
      {marksOwn(timeline) && (
        <Sign kind="own" path="M1.5 5a3.5 3.5 0 1 0 0-.01z">
          your pods
        </Sign>
      )}
      {metric === "score" && (
        <>
          <Sign kind="rejected" path="M1 9L9 1">
            rejected
          </Sign>
          <Sign kind="unsampled" path="M4 4h2v2h-2z">
            not sampled
          </Sign>
        </>
      )}
    </div>
  );
}
