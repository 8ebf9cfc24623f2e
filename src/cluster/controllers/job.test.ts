import { describe, expect, it } from "vitest";
import { endingOf } from "../../analysis/ending.fixture.ts";
import { podSpec, pool, scenario, workload } from "../objects.fixture.ts";
import { COMPLETION_INDEX } from "./job.ts";

const job = (spec, status) => ({ ...workload("Job", "work", undefined, podSpec(), spec), status });
const steps = (...all) => scenario({ steps: all });
const drains = ["n-1", "n-2"].map((node) => ({ drain: { node } }));
const onDisruption = (action) => ({ rules: [{ action, onPodConditions: [{ type: "DisruptionTarget" }] }] });
/** The pod starts on n-1, and each drain moves it on by one node. */
const drained = (spec, status) => {
  const cordons = ["n-2", "n-3"].map((node) => ({ cordon: { node } }));
  const opened = (node) => ({ uncordon: { node } });
  const start = [...cordons, { apply: { ...job(spec, status) } }];
  return endingOf(pool(3), steps(...start, opened("n-2"), drains[0], opened("n-3"), drains[1]));
};

describe("a Job", () => {
  it.each([
    [{ backoffLimit: 2 }, undefined],
    [{ backoffLimit: 1 }, "backoffLimit"],
    [{ backoffLimit: 0, podFailurePolicy: onDisruption("Ignore") }, undefined],
    [{ podFailurePolicy: onDisruption("FailJob") }, "podFailurePolicy"],
    [{ completions: 1, completionMode: "Indexed", backoffLimitPerIndex: 1 }, "backoffLimitPerIndex"],
  ])("with %j, drained twice, is stopped by %s", (spec, setting) => {
    const { nodes, stuck } = drained(spec);
    expect([Object.values(nodes), stuck.at(-1)?.setting]).toEqual([setting ? [] : ["n-3"], setting]);
  });

  it("counts the failures that its status lists, and a plain delete whatever its policy", () => {
    expect(drained({}, { failed: 5 }).pods).toEqual([]);
    const ignoring = job({ backoffLimit: 0, podFailurePolicy: onDisruption("Ignore") });
    expect(endingOf(ignoring, steps({ delete: { pod: "work-0" } })).pods).toEqual([]);
  });

  it.each([
    ["TerminatingOrFailed", 1],
    ["Failed", 0],
  ])("under %s replaces %i pod on a dead node", (podReplacementPolicy, count) => {
    const objects = [pool(4), job({ podReplacementPolicy })];
    const { pods, stuck } = endingOf(...objects, steps({ fail: { node: endingOf(...objects).nodes["work-0"] } }));
    expect([pods.includes("work-1"), stuck.length]).toEqual([count === 1, 1 - count]);
  });

  it("labels each index, skips those that are done, and gives a replacement the same", () => {
    const indexed = job(
      { completionMode: "Indexed", completions: 6, parallelism: 2 },
      { succeeded: 3, completedIndexes: "0,2-3" },
    );
    const { pods, labelsOf } = endingOf(indexed, steps({ delete: { pod: "work-0" } }));
    expect(pods.map((pod) => labelsOf(pod)[COMPLETION_INDEX])).toEqual(["4", "1"]);
  });

  it("is not scaled past its completions", () => {
    const { pods, said } = endingOf(job({ completions: 3 }), steps({ scale: { workload: "work", replicas: 8 } }));
    expect(pods).toHaveLength(3);
    expect(said).toContain("completions left: 3");
  });
});
