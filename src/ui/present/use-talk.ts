// What the presenter's screen says, and what the keys of a clicker do.
import { useEffect, useEffectEvent, useState } from "react";
import { briefOf } from "../../analysis/why/brief.ts";
import { captionOf } from "../../analysis/why/caption.ts";
import { withShortNames } from "../../analysis/why/renamed.ts";
import { eventCount } from "../../model/events.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useDocument } from "../../store/document.ts";
import { present } from "../../store/layout.ts";
import { useOverlay } from "../../store/overlay.ts";
import { seek } from "../../store/playback.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import { useView } from "../../store/view.ts";
import { useMayBeLesson } from "../lessons/awaited.ts";

/** A clicker sends Page Down and Page Up, or arrows. */
const MOVES: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  " ": 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

export interface Talk {
  sentence: string;
  /** False until it is known where to begin, so that a lesson's answer does not flash by. */
  ready: boolean;
  move(by: number): void;
}

export function useTalk(timeline: Timeline): Talk {
  const { position, decision, explanation } = useView();
  const headline = useRun((run) => run.headline);
  const { data: lesson, pending } = useQuery("lessons.lesson", useMayBeLesson() ? null : undefined);
  const prediction = lesson?.prediction;
  const end = eventCount(timeline);
  const [begun, setBegun] = useState<Timeline>();
  // One more step after the last event sums the run up.
  const [closed, setClosed] = useState(false);
  const asking = position === prediction?.askAt && !closed;

  useEffect(() => {
    if (pending) return;
    const { position: linked, play } = useDocument.getState().opening ?? {};
    seek(prediction?.askAt ?? (linked === undefined || play || linked >= end ? 0 : linked));
    setClosed(false);
    setBegun(timeline);
  }, [timeline, end, pending, prediction]);

  useEffect(() => {
    useOverlay.setState({ scoresHidden: asking });
    return () => useOverlay.setState({ scoresHidden: false });
  }, [asking]);

  function move(by: number): void {
    const wanted = useView.getState().position + Number(closed) + by;
    setClosed(wanted > end);
    seek(asking && by === 1 ? prediction.showAt : wanted);
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const pressesButton = key === " " && target instanceof HTMLButtonElement;
    if (ctrlKey || metaKey || altKey || pressesButton || !(key in MOVES || key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    if (key === "Escape") present(false);
    else move(MOVES[key]!);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener("keydown", listener, true);
    return () => removeEventListener("keydown", listener, true);
  }, []);

  function sentence(): string {
    if (asking) return prediction.question;
    if (closed && position === end && headline) return `${headline.counts} ${headline.remark}`;
    if (position === 0 && timeline.title) return timeline.title;
    if (explanation && explanation.decision === decision && timeline.decisionEvents[decision] === position - 1)
      return briefOf(withShortNames(explanation, timeline));
    return position === prediction?.showAt && decision === undefined
      ? prediction.answer
      : `${captionOf(timeline, position)}.`;
  }

  return { sentence: sentence(), ready: begun === timeline, move };
}
