import { expect, it } from "vitest";
import { deployment, pool, ran, textOf } from "../fixture.ts";
import { closestNode, lackOf } from "./closest.ts";

function closestOf(...items: object[]): string | undefined {
  const { simulation } = ran(textOf(...items));
  const closest = closestNode(simulation, simulation.explain(0));
  return closest && `${closest.node} ${lackOf(closest)}`;
}

const sized = (name: string, cpu: string, more = {}) => pool({ node: { allocatable: { cpu }, ...more } }, name);
const taints = [{ key: "dedicated", effect: "NoSchedule" }];
const web = deployment("web", 1, {}, "3");

it("takes the node that lacks least", () => {
  expect(closestOf(sized("small", "1"), sized("near", "2800m"), sized("half", "2"), web)).toBe("near-1 lacks 200m CPU");
});

it("counts a rule as further off than a part of a request", () => {
  expect(closestOf(sized("kept", "8", { taints }), sized("half", "2"), web)).toBe("half-1 lacks 1 CPU");
});

it("prefers a node that one rule alone keeps out to one that is also short", () => {
  expect(closestOf(sized("short", "2", { taints }), sized("kept", "8", { taints }), web)).toBe(
    "kept-1 has the room, and is ruled out only by this: tainted",
  );
});

it("has none for a pod that lands", () => {
  expect(closestOf(sized("big", "8"), web)).toBeUndefined();
});
