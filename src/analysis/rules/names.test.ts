import { expect, it } from "vitest";
import { finish } from "../../model/task.ts";
import { load } from "../run/load.ts";

const textWith = (spec: string): string => `apiVersion: affinity-playground/v1
kind: Scenario
spec:
  ${spec}
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  selector: { matchLabels: { app: web } }
  template: { metadata: { labels: { app: web } }, spec: { containers: [name: app] } }
`;

it.each([
  ["ties: { default/web-0: node-2 }", []],
  ["ties: { web-0: node-2 }", ["warning", /namespace.name/]],
  ["ties: { default/web-0: nowhere }", ["warning", /nowhere never has the top score/]],
  ["lesson: { intro: a, predict: { question: b, pod: wbe-0 } }", ["error", /No pod named wbe-0/]],
  ["lesson: { intro: a, predict: { question: b, pod: web-7 } }", ["warning", /No pod named web-7/]],
  ["lesson: { intro: a, goals: [{ task: b, rolledOut: [wbe] }] }", ["error", /No workload is named wbe/]],
  ["lesson: { intro: a, goals: [{ task: b, placed: [{ workload: web, atLeast: 2 }] }] }", []],
] as const)("says what is unknown in %s", (spec, [severity, message]) => {
  const found = finish(load({ text: textWith(spec) })).diagnostics.filter(({ code }) => code === "unknown-name");
  expect(found).toMatchObject(message ? [{ severity, line: 4, message: expect.stringMatching(message) }] : []);
});
