import { expect, test } from "vitest";
import { check, diff } from "../../api/index.ts";
import { podSpec, pool, scenario, textOf, workload } from "../../cluster/objects.fixture.ts";
import { safetySentence, safetyTone } from "./words.ts";

const web = workload("Deployment", "web", 3);
const hook = (spec) => ({
  ...workload("Job", "migrate", undefined, podSpec(), spec),
  metadata: { name: "migrate", annotations: { "helm.sh/hook": "pre-upgrade" } },
});
const once = hook({ backoffLimit: 0 });
const drains = scenario({
  steps: [{ drain: { node: "n-1" } }, { uncordon: { node: "n-1" } }, { drain: { node: "n-2" } }],
});

test("check warns of a Job that one eviction fails, and passes", () => {
  const result = check(textOf(pool(3), web, once));
  expect([result.passed, safetyTone(result)]).toEqual([true, "warning"]);
  expect(safetySentence(result)).toMatch(/^Nothing sticks .*, but the Job migrate may not finish if it loses a pod\.$/);
});

test.each([
  ["new", [web]],
  ["stricter", [web, hook({})]],
  ["stricter and smaller", [web, hook({ parallelism: 3 })]],
])("diff warns of such a Job that is %s, and passes", (_, before) => {
  const { passed, cautions } = diff(textOf(...before), textOf(web, once), { cluster: textOf(pool(3)) });
  expect([passed, cautions]).toMatchObject([true, [{ message: expect.stringContaining("fails for good") }]]);
});

test("both fail when the scenario's own run evicts it", () => {
  const { passed, faults } = check(textOf(pool(2), web, once, drains));
  expect([passed, faults]).toMatchObject([false, [{ subject: "default/migrate", setting: "backoffLimit" }]]);
  const { worse } = diff(textOf(web, drains), textOf(web, once, drains), { cluster: textOf(pool(2)) });
  expect(worse).toMatchObject([{ message: expect.stringContaining("fails for good") }]);
});
