import { ArrowDown, ArrowUp, X } from "lucide-react";
import type { ReactNode } from "react";
import { newlyStuck } from "../../analysis/findings/stuck.ts";
import { stuckSentence } from "../../analysis/findings/words.ts";
import { plural } from "../../model/phrase.ts";
import type { Stuck, Timeline } from "../../model/timeline.ts";
import { playSteps } from "../../store/cluster-edits.ts";
import { seek, selectPod } from "../../store/playback.ts";
import { showAnswers } from "../../store/view.ts";
import { IconButton } from "../controls/Button.tsx";
import { FieldLink } from "../controls/LineLink.tsx";
import { ToneIcon } from "../controls/Notice.tsx";
import { useShortNames } from "../use-short-names.ts";
import { StepReport } from "./StepReport.tsx";

interface PlayedStepRowProps {
  timeline: Timeline;
  /** 0 is the first placement. */
  index: number;
  isCurrent: boolean;
  onMove(by: 1 | -1): void;
  onRemove(): void;
}

const MOST_STUCK_SHOWN = 5;

function StuckNote({ timeline, index, stuck }: { timeline: Timeline; index: number; stuck: Stuck }): ReactNode {
  const { end } = timeline.playedSteps[index]!;
  const shortened = useShortNames();
  function explain(): void {
    seek(end);
    selectPod(timeline.pods.name.lastIndexOf(stuck.pods[0]!));
    showAnswers("why");
  }
  return (
    <p className="steps-stuck" data-tone="warning">
      <ToneIcon tone="warning" />
      <span>
        {shortened(stuckSentence(stuck))} <FieldLink field={stuck.field} />{" "}
        {stuck.kind !== "drain" && stuck.pods.length > 0 && (
          <button type="button" className="link" onClick={explain}>
            show the pod
          </button>
        )}
      </span>
    </p>
  );
}

export function PlayedStepRow({ timeline, index, isCurrent, onMove, onRemove }: PlayedStepRowProps): ReactNode {
  const { title, field, notes } = timeline.playedSteps[index]!;
  const stuck = newlyStuck(timeline.playedSteps, index);
  const shortened = useShortNames();
  const last = timeline.playedSteps.length - 1;
  // A disabled button would drop the focus that has just pressed it.
  const mover = (by: 1 | -1, possible: boolean): ReactNode => (
    <IconButton
      small
      icon={by < 0 ? ArrowUp : ArrowDown}
      label={`Move step ${index} ${by < 0 ? "earlier" : "later"}`}
      aria-disabled={!possible}
      onClick={() => possible && onMove(by)}
    />
  );
  return (
    <div className="steps-row" aria-current={isCurrent ? "step" : undefined}>
      <div className="steps-head">
        <button type="button" className="steps-title" title={`Play: ${title}`} onClick={() => playSteps(index)}>
          <span className="steps-number">{index}</span>
          <span>{shortened(title)}</span>
        </button>
        <FieldLink field={field} />
        {index > 0 && (
          <>
            {mover(-1, index > 1)}
            {mover(1, index < last)}
            <IconButton small once icon={X} label={`Remove step ${index}`} onClick={onRemove} />
          </>
        )}
      </div>
      {stuck.slice(0, MOST_STUCK_SHOWN).map((one) => (
        <StuckNote key={one.kind + one.subject} timeline={timeline} index={index} stuck={one} />
      ))}
      {stuck.length > MOST_STUCK_SHOWN && (
        <p className="steps-note">{plural(stuck.length - MOST_STUCK_SHOWN, "more is", "more are")} stuck.</p>
      )}
      <StepReport step={timeline.playedSteps[index]!} />
      {notes.map((note) => (
        <p key={note} className="steps-note">
          {shortened(note)}
        </p>
      ))}
    </div>
  );
}
