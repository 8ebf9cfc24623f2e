import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { newlyStuck } from "../../analysis/findings/stuck.ts";
import { stuckSentence } from "../../analysis/findings/words.ts";
import { captionOf } from "../../analysis/why/caption.ts";
import { formatDuration } from "../../model/duration.ts";
import { eventAt, eventCount } from "../../model/events.ts";
import { figure } from "../../model/phrase.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useOverlay } from "../../store/overlay.ts";
import { seek, step, togglePlay } from "../../store/playback.ts";
import { useRun } from "../../store/run.ts";
import { useView } from "../../store/view.ts";
import { IconButton } from "../controls/Button.tsx";
import { deferred } from "../layout/deferred.tsx";
import { useShortNames } from "../use-short-names.ts";
import "./timeline.css";

const Slider = deferred(async () => (await import("../controls/Slider.tsx")).Slider);

/** A tick where each step begins, and a mark where one is stuck. The Steps panel lists the same for the keyboard. */
function StepMarks({ timeline }: { timeline: Timeline }): ReactNode {
  const at = (position: number): { left: string } => ({ left: `${(100 * position) / eventCount(timeline)}%` });
  return timeline.playedSteps.map(({ title, start, end, stuck }, index, steps) => (
    <span key={`${start}-${end}`} aria-hidden>
      {index > 0 && <span className="timeline-step" style={at(start + 1)} title={`Step ${index}: ${title}`} />}
      {newlyStuck(steps, index).length > 0 && (
        <span className="timeline-stuck" style={at(end)} title={stuck.map(stuckSentence).join("\n")}>
          !
        </span>
      )}
    </span>
  ));
}

/** "decision 8 of 12", or the step and the simulated time once there are any. */
function whereabouts(timeline: Timeline, position: number): string {
  if (position === 0) return "";
  const event = eventAt(timeline, position - 1);
  const playedStep = timeline.playedSteps.findLastIndex(({ start }) => start < position);
  const parts = [
    playedStep > 0 && event.kind !== "step" && `step ${playedStep}`,
    event.time > 0 && `at ${formatDuration(event.time)}`,
    "decision" in event && `decision ${figure(event.decision + 1)} of ${figure(timeline.decisionEvents.length)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function TimelineBar(): ReactNode {
  const timeline = useRun((run) => run.timeline);
  const playing = useView((view) => view.playing);
  const end = timeline ? eventCount(timeline) : 0;
  const position = Math.min(
    useView((view) => view.position),
    end,
  );
  const shortened = useShortNames();
  const caption = useMemo(() => timeline && captionOf(timeline, position), [timeline, position]);
  const marks = useMemo(() => timeline && <StepMarks timeline={timeline} />, [timeline]);
  const predicting = useOverlay((overlay) => overlay.scoresHidden);
  const disabled = end === 0 || predicting;
  return (
    <fieldset className="timeline" aria-label="Playback" disabled={disabled}>
      <div className="timeline-buttons">
        <IconButton icon={ChevronFirst} label="Go to the start" onClick={() => seek(0)} />
        <IconButton icon={ChevronLeft} label="Step back" onClick={() => step(-1)} />
        <IconButton
          variant="outline"
          icon={playing ? Pause : Play}
          label={playing ? "Pause" : "Play"}
          onClick={togglePlay}
        />
        <IconButton icon={ChevronRight} label="Step forward" onClick={() => step(1)} />
        <IconButton icon={ChevronLast} label="Go to the end" onClick={() => seek(end)} />
      </div>
      <Slider
        label="Timeline"
        valueText={caption}
        value={position}
        min={0}
        max={end || 1}
        disabled={disabled}
        onChange={seek}
      >
        {!predicting && marks}
      </Slider>
      <p className="timeline-caption" data-testid="caption" title={caption} aria-live={playing ? "off" : "polite"}>
        <span>{caption && shortened(caption)}</span>{" "}
        <span className="muted">{timeline && whereabouts(timeline, position)}</span>
      </p>
    </fieldset>
  );
}
