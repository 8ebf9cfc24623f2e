import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import type { Change } from "../manifest/patch.ts";
import { attachBuffer, editBetween, type TextBuffer } from "./buffer.ts";
import { swapSides } from "./compare.ts";
import { setBaseline, useDocument } from "./document.ts";
import { beginGesture, edit, endGesture, open, redo, replaceText, undo } from "./edit.ts";
import { useToasts } from "./toasts.ts";

function scenario(seed: number): string {
  return `apiVersion: affinity-playground/v1\nkind: Scenario\nspec:\n  seed: ${seed} # ties\n`;
}

function seed(value: number): Change[] {
  return [{ op: "set", field: { object: "Scenario", path: ["spec", "seed"] }, value }];
}

function text(): string {
  return useDocument.getState().text;
}

beforeEach(() => open({ text: scenario(1) }));

describe("editing", () => {
  it("undoes a whole gesture at once, and other edits one by one", async () => {
    void edit(seed(2));
    beginGesture();
    for (const value of [3, 40, 500]) void edit(seed(value));
    endGesture();
    await edit(seed(6));
    const seen = [text()];
    for (const move of [undo, undo, undo, undo, redo]) seen.push(await move().then(text));
    expect(seen).toEqual([6, 500, 2, 1, 1, 2].map(scenario));
  });

  it("leaves broken text alone, and says why", async () => {
    await replaceText("spec: [");
    expect(await edit(seed(2))).toBe(false);
    expect(text()).toBe("spec: [");
    expect(useToasts.getState().toasts).toMatchObject([{ tone: "error" }]);
  });

  it("does not undo into the scenario that was open before", async () => {
    await edit(seed(2));
    open({ text: scenario(9) });
    await undo();
    expect(text()).toBe(scenario(9));
  });

  it("undoes and redoes a swap of sides whole, and the edit before it alone", async () => {
    const sides = () => [text(), useDocument.getState().baseline?.text];
    setBaseline({ text: scenario(1) });
    await edit(seed(2));
    await swapSides();
    const seen = [sides()];
    for (const move of [undo, undo, redo, redo]) seen.push(await move().then(sides));
    const expected = [
      [1, 2],
      [2, 1],
      [1, 1],
      [2, 1],
      [1, 2],
    ];
    expect(seen).toEqual(expected.map((pair) => pair.map(scenario)));
  });

  it("replays earlier edits into an editor that loads late", async () => {
    await edit(seed(2));
    await edit(seed(3));
    const calls: string[] = [];
    const editor: TextBuffer = {
      reset: (whole) => calls.push(whole),
      apply: (edits) => calls.push(edits.map(({ insert }) => insert).join()),
      stop: () => calls.push("stop"),
      undo: () => calls.push("undo"),
      redo: () => calls.push("redo"),
    };
    attachBuffer(editor);
    await undo();
    expect(calls).toEqual([scenario(1), "2", "stop", "3", "stop", "undo"]);
  });

  it("finds the edit between any two texts", () => {
    const words = fc.string({ unit: fc.constantFrom("a", "b", "\n") });
    fc.assert(
      fc.property(words, words, (before, after) => {
        const { start, end, insert } = editBetween(before, after);
        return start <= end && before.slice(0, start) + insert + before.slice(end) === after;
      }),
      { seed: 1 },
    );
  });
});
