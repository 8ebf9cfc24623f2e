import { useEffect, useRef, useState } from "react";
import type { Knob, KnobValue } from "../../analysis/knobs/knob.ts";
import { holdKnob, releaseKnob, turnKnob } from "../../store/knobs.ts";

/** Whether the knobs were made from the text as it stands, from one a moment older, or from the last unbroken one. */
export type Freshness = "current" | "behind" | "broken";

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
export function useTurn(knob: Knob, freshness: Freshness): Turn {
  const [draft, setDraft] = useState<{ value: KnobValue; values: readonly KnobValue[]; isWritten: boolean }>();
  const isHeld = useRef(false);
  if (draft?.isWritten && freshness !== "behind") setDraft(undefined);
  // A knob that goes from the panel in mid-drag must not leave the gesture open.
  useEffect(() => () => void (isHeld.current && releaseKnob()), []);

  const { value, values } = draft ?? knob;
  function turn(next: KnobValue): void {
    if (!isHeld.current) holdKnob();
    isHeld.current = true;
    setDraft({ value: next, values, isWritten: false });
    void turnKnob(knob, next, freshness === "current");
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
  return { value, values, disabled: freshness === "broken" && !draft, turn, release, choose };
}
