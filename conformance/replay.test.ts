import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type DecisionsRecording, readRecordings } from "./recording.ts";
import { replay } from "./replay.ts";

const FOLDER = join(import.meta.dirname, "recordings");

describe.each(readdirSync(FOLDER))("%s", (file) => {
  test.each(readRecordings(join(FOLDER, file)))("$name goes as it did on the real programs", (recording) => {
    expect(() => replay(recording)).not.toThrow();
  });
});

test("a replay notices one point of difference in one score", () => {
  const stories = readRecordings(join(FOLDER, "stories.jsonl"));
  const packing = stories.find(({ name }) => name === "packing-services") as DecisionsRecording;
  const [scores] = Object.values(packing.decisions.at(-1)?.scores ?? {});
  scores!.NodeResourcesFit!++;
  expect(() => replay(packing)).toThrow(/NodeResourcesFit on .*: got \d+, real \d+/);
});
