import { expect, it } from "vitest";
import { explanationOf } from "./fixture.ts";
import { describeVerdict, shortReason, verdictsOf } from "./verdict.ts";

it("tells the winner, a tie, a loser, a rejected node and one that was not sampled apart", () => {
  const verdicts = verdictsOf(explanationOf("web-0", [686, 686, 664, "Insufficient cpu", null]));
  expect([...verdicts.values()].map(describeVerdict)).toEqual([
    "chosen, 686 points, won the tie",
    "686 points, tied with the winner",
    "664 points",
    "rejected: short of CPU",
    "not sampled",
  ]);
});

it("gives each plugin's first reason", () => {
  const explanation = explanationOf("web-0", ["Insufficient cpu"]);
  explanation.nodes[0]?.rejections.push(
    { plugin: "Filter", reason: "Insufficient memory" },
    { plugin: "NodeUnschedulable", reason: "node(s) were unschedulable" },
  );
  expect(verdictsOf(explanation).get("node-1")?.note).toBe("short of CPU, cordoned");
});

it.each([
  ["Insufficient nvidia.com/gpu", "short of gpu"],
  ["node(s) didn't match pod affinity rules", "pod affinity"],
  ["node(s) didn't match pod anti-affinity rules", "anti-affinity"],
  ["node(s) didn't satisfy existing pods anti-affinity rules", "a pod here repels it"],
  ["node(s) didn't match Pod's node affinity/selector", "node affinity"],
  ["node(s) didn't match PersistentVolume's node affinity", "volume elsewhere"],
  ["node(s) didn't match pod topology spread constraints", "uneven spread"],
  ["node(s) didn't match pod topology spread constraints (missing required label)", "no topology label"],
  ["node(s) had untolerated taint {dedicated: volumes}", "tainted"],
  ["node(s) were unschedulable", "cordoned"],
  ["node(s) didn't have free ports for the requested pod ports", "host port taken"],
  ["node(s) did something new", "did something new"],
])("shortens %s", (reason, short) => {
  expect(shortReason(reason)).toBe(short);
});
