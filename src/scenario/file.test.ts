import { describe, expect, it } from "vitest";
import { readScenarioBundle, writeScenarioFile } from "./file.ts";

/** Saved files must open for ever: never change this one. */
const VERSION_1 = `{
  "affinityPlayground": 1,
  "text": "kind: Pod\\n",
  "dump": "{}",
  "baseline": {
    "text": "kind: Node\\n",
    "dump": true
  },
  "view": {
    "decision": 4
  }
}
`;

const SAVED = {
  text: "kind: Pod\n",
  dump: "{}",
  baseline: { text: "kind: Node\n", dump: "{}" },
  view: { decision: 4 },
};

describe("a scenario file", () => {
  it("is the text itself when there is nothing else", () => {
    expect(writeScenarioFile({ text: "kind: Pod\n" })).toEqual({ extension: "yaml", content: "kind: Pod\n" });
    expect(writeScenarioFile({ text: '{ "kind": "Pod" }' }).extension).toBe("json");
    expect(readScenarioBundle('{ "kind": "Pod" }')).toBeUndefined();
  });

  it("bundles a dump and a baseline", () => {
    expect(writeScenarioFile(SAVED)).toEqual({ extension: "playground.json", content: VERSION_1 });
    expect(readScenarioBundle(VERSION_1)).toEqual(SAVED);
  });

  it("opens after a Windows editor has saved it", () => {
    expect(readScenarioBundle(`\uFEFF${VERSION_1.replaceAll("\n", "\r\n")}`)).toEqual(SAVED);
  });

  it("is refused when cut short or newer", () => {
    expect(() => readScenarioBundle(VERSION_1.slice(0, 50))).toThrow(/damaged/);
    expect(() => readScenarioBundle(VERSION_1.replace("1", "2"))).toThrow(/newer release/);
  });
});
