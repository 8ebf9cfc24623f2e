import { describe, expect, it } from "vitest";
import type { PodSpec } from "../../model/pod.ts";
import { finish } from "../../model/task.ts";
import { PREFERRED, ZONE } from "../../model/well-known.ts";
import { apartFrom, deployment, pool, subjectOf, textOf } from "../fixture.ts";
import { findKnob } from "../knobs/knob.ts";
import { knobsOf } from "../knobs/knobs.ts";
import { stretchesOf } from "./stretches.ts";
import { type KnobSweepOptions, type Sweep, sweepOf } from "./sweep.ts";

function swept(id: string, objects: object[], options?: KnobSweepOptions): Sweep {
  const subject = subjectOf(textOf(...objects));
  return finish(sweepOf(subject, findKnob(knobsOf(subject.manifest), id) ?? expect.unreachable(id), options));
}

function preferring(...terms: [weight: number, key: string, value: string][]): Partial<PodSpec> {
  const preferred = terms.map(([weight, key, value]) => ({
    weight,
    preference: { matchExpressions: [{ key, operator: "In" as const, values: [value] }] },
  }));
  return { affinity: { nodeAffinity: { [PREFERRED]: preferred } } };
}

const TWO = pool({ count: 2, zones: ["a", "b"] });

describe("a sweep", () => {
  it("finds where one weight overtakes another", () => {
    const sweep = swept("web.on-a.weight", [TWO, deployment("web", 1, preferring([10, ZONE, "a"], [40, ZONE, "b"]))]);
    const [low, high, ...others] = stretchesOf(sweep);
    expect([low?.point.node, high?.point.node, others]).toEqual(["node-2", "node-1", []]);
    // At 40 they tie, and the seed decides.
    expect([40, 41]).toContain(high?.point.value);
    expect(sweep.why).toBeUndefined();
  });

  it("says which number of replicas a stretch's outcome is of", () => {
    const [, spread] = stretchesOf(swept("web.replicas", [pool({ count: 1 }), deployment("web", 3)]));
    expect(spread?.outcome).toMatch(/\(at 3\)$/);
  });

  it("does not call a term alone when another pulls the same way", () => {
    const pod = preferring([10, ZONE, "a"], [40, "kubernetes.io/hostname", "node-1"]);
    expect(swept("web.on-a.weight", [TWO, deployment("web", 1, pod)]).why).toContain("the other terms of its sum");
  });

  it("says when a term favours no node, or nothing is scored", () => {
    const web = deployment("web", 1, preferring([10, ZONE, "c"]));
    expect(swept("web.on-c.weight", [TWO, web]).why).toContain("favours no node");
    expect(swept("web.on-c.weight", [pool({ count: 1 }), web]).why).toContain("nothing is scored");
  });

  it("marks where replicas take another node or run out of them, not each one more", () => {
    const sweep = swept("web.replicas", [TWO, deployment("web", 2, apartFrom("web"))]);
    expect(sweep.summary).toBe("The outcome flips at 1, 2 and 3.");
    expect(sweep.points.at(-1)).toMatchObject({ value: 10, pods: [1, 1], pending: 8 });
  });

  it("goes on until the room runs out, and names that very number", () => {
    const { points, summary } = swept("web.replicas", [TWO, deployment("web", 2, {}, "150m")]);
    expect(summary).toBe("The outcome flips at 1, 2 and 53.");
    expect(points.find(({ pending }) => pending > 0)).toMatchObject({ value: 53, pending: 1 });
    expect(
      swept("pool.node.count", [TWO, deployment("web", 37, apartFrom("web"))]).points.find(
        ({ pending }) => pending === 0,
      ).value,
    ).toBe(37);
  });

  it("closes in on a flip between two round values", () => {
    expect(swept("web.cpu", [pool({ count: 1 }), deployment("web", 3)]).summary).toMatch(
      /^The outcome flips at 1334m, 2001m and 4001m\.$/,
    );
    const rivals = deployment("web", 1, preferring([10, ZONE, "a"], [40, ZONE, "b"]));
    expect(swept("web.on-a.weight", [TWO, rivals], { most: 5 }).summary).toMatch(/^The outcome flips at 4[01]\./);
    expect(swept("web.on-a.weight", [TWO, rivals], { most: 3 }).summary).toMatch(
      /^The outcome flips somewhere between 10 and 51\./,
    );
  });

  it("says when it has tried only some values", () => {
    const sweep = swept("web.on-a.weight", [TWO, deployment("web", 1, preferring([10, ZONE, "a"]))], { most: 3 });
    expect(sweep.points.map(({ value }) => value)).toEqual([1, 10, 51, 100]);
    expect(sweep.summary).toContain("Only 4 of its 100 values were tried.");
  });
});
