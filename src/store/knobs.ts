import { create } from "zustand";
import { changesFor, type Knob, type KnobValue } from "../analysis/knobs/knob.ts";
import { useDocument } from "./document.ts";
import { beginGesture, endGesture, fetchPatcher, replaceText } from "./edit.ts";
import { toast } from "./toasts.ts";

/** By knob id: the values at which the outcome differs from that of the value before. */
export const useFlips = create<{ flips: ReadonlyMap<string, readonly KnobValue[]> }>(() => ({ flips: new Map() }));

/** Marks a knob's slider; no values take the marks off. */
export function markFlips(id: string, values: readonly KnobValue[]): void {
  useFlips.setState(({ flips }) => ({ flips: new Map(flips).set(id, values) }));
}

/**
 * While one knob is turned again and again, each value is written into the text as it was at first. So no turn waits
 * for a run, and turning back restores every character.
 */
let turning: { knob: Knob; first: string; last: string } | undefined;
let wanted: { id: string; value: KnobValue } | undefined;
let queue: Promise<unknown> = Promise.resolve();

function next(action: () => unknown): Promise<unknown> {
  queue = queue
    .then(action)
    .catch((error: unknown) => toast(`That knob could not be turned. ${error}`, { tone: "error" }));
  return queue;
}

async function write(knob: Knob, value: KnobValue, isCurrent: boolean): Promise<void> {
  const { patch, applyEdits } = await fetchPatcher();
  if (wanted?.id === knob.id && wanted.value !== value) return;
  const { text, dump } = useDocument.getState();
  if (turning?.knob.id !== knob.id || turning.last !== text) {
    // Changes that move list entries hold only for the text that they were made from.
    if (knob.write && !isCurrent) return;
    turning = { knob, first: text, last: text };
  }
  const result = patch(turning.first, changesFor(turning.knob, value), { dump });
  if ("refusal" in result) return toast(result.refusal, { tone: "error" });
  if (result.note) toast(result.note);
  turning.last = applyEdits(turning.first, result.edits);
  if (turning.last !== text) await replaceText(turning.last);
}

/** `isCurrent` says that the knob was made from the text as it stands. Resolves once the text has the value. */
export function turnKnob(knob: Knob, value: KnobValue, isCurrent = true): Promise<unknown> {
  wanted = { id: knob.id, value };
  return next(() => write(knob, value, isCurrent));
}

/** Whether the text is as this knob's last turn left it. */
export function wasTurnedTo(text: string, { id }: Knob): boolean {
  return turning?.knob.id === id && turning.last === text;
}

/** The turns from here to `releaseKnob` make one undo. */
export function holdKnob(): void {
  void next(beginGesture);
}

export function releaseKnob(): Promise<unknown> {
  return next(endGesture);
}

// A sweep's marks hold for as long as nothing but its own knob changes.
useDocument.subscribe(({ text, dump }, before) => {
  const { flips } = useFlips.getState();
  if (flips.size === 0 || (text === before.text && dump === before.dump)) return;
  const turned = turning?.last === text && dump === before.dump ? turning.knob.id : undefined;
  useFlips.setState({ flips: new Map([...flips].filter(([id]) => id === turned)) });
});
