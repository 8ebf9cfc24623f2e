import { expect, it } from "vitest";
import { progressLine } from "./progress.ts";

function drawn(isTTY: boolean): string[] {
  const written: string[] = [];
  let time = 0;
  const line = progressLine({ isTTY, write: (text) => written.push(String(text)) > 0 }, () => time);
  for (time of [500, 1000, 1100, 2500]) line.show("Working", { done: time, total: 2500 });
  line.erase();
  return written;
}

it("draws on a terminal after a second, never as full, and erases itself", () => {
  expect(drawn(true)).toEqual([
    "\r\x1b[KWorking [########------------] 40%, 1s",
    "\r\x1b[KWorking [###################-] 99%, 2s",
    "\r\x1b[K",
  ]);
});

it("writes nothing to a pipe", () => {
  expect(drawn(false)).toEqual([]);
});
