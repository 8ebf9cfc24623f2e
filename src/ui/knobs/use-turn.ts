import { useEffect, useRef, useState } from "react";
import { create } from "zustand";
import type { Knob, KnobValue } from "../../analysis/knobs/knob.ts";
import { useDocument } from "../../store/document.ts";
import { holdKnob, releaseKnob, turnKnob, wasTurnedTo } from "../../store/knobs.ts";
import { useRun } from "../../store/run.ts";

/** Whether the knobs on show were made from an older text. A store, so that a drag redraws only the knob in hand. */
export const useLag = create<{ isBehind: boolean }>(() => ({ isBehind: false }));

export interface Turn {
  value: KnobValue;
  values: readonly KnobValue[];
  disabled: boolean;
  turn(value: KnobValue): void;
  release(): void;
  /** A turn that is a whole gesture. */
  choose(value: KnobValue): void;
}

/** Shows the value in hand, on the range that the gesture began with, until the run has caught up with it. */
export function useTurn(knob: Knob): Turn {
  const [draft, setDraft] = useState<{ value: KnobValue; values: readonly KnobValue[]; isWritten: boolean }>();
  const isHeld = useRef(false);
  const isBroken = useRun((run) => run.stale);
  const isAwaited = useLag(({ isBehind }) => isBehind && draft !== undefined);
  // A knob that broke the run stays in hand, so that it can be turned back.
  const isOwnText = useDocument(({ text }) => wasTurnedTo(text, knob));
  if (draft?.isWritten && (isBroken ? !isOwnText : !isAwaited)) setDraft(undefined);
  // A knob that goes from the panel in mid-drag must not leave the gesture open.
  useEffect(() => () => void (isHeld.current && releaseKnob()), []);

  const { value, values } = draft ?? knob;
  function turn(next: KnobValue): void {
    if (!isHeld.current) holdKnob();
    isHeld.current = true;
    setDraft({ value: next, values, isWritten: false });
    void turnKnob(knob, next, !useLag.getState().isBehind);
  }
  function release(): void {
    if (!isHeld.current) return;
    isHeld.current = false;
    void releaseKnob().then(() => setDraft((last) => last && { ...last, isWritten: !isHeld.current }));
  }
  function choose(next: KnobValue): void {
    turn(next);
    release();
  }
  return { value, values, disabled: isBroken && !draft, turn, release, choose };
}
