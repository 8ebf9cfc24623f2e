import { expect, test } from "vitest";
import { apartFrom, podSpec, pool, scenario, textOf, workload } from "../../cluster/objects.fixture.ts";
import { ran } from "../fixture.ts";
import { headlineOf } from "./headline.ts";

const remarkOf = (...objects) => headlineOf(ran(textOf(pool(1), ...objects)).simulation.timeline()).remark;
const web = (namespace, spec) => workload("Deployment", `${namespace}/web`, 1, spec);

test("names a pod's namespace only beside a namesake", () => {
  const huge = podSpec({}, "64");
  expect(remarkOf(web("a", huge))).toBe("web-0 fits on no node.");
  expect(remarkOf(web("a"), web("b", huge))).toBe("b/web-0 fits on no node.");
  expect(remarkOf(web("a", huge), web("b", huge))).toBe("a/web-0 and b/web-0 fit on no node.");
});

test("names a stuck workload's namespace only beside a namesake", () => {
  const stuck = [web("b", podSpec(apartFrom("web"))), scenario({ steps: [{ restart: { workload: "b/web" } }] })];
  expect(remarkOf(...stuck)).toMatch(/^The rollout of web is stuck/);
  expect(remarkOf(web("a"), ...stuck)).toMatch(/^The rollout of b\/web is stuck/);
});
