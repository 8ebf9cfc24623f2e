import { expect, it } from "vitest";
import { simulate } from "../../api/index.ts";

const TEXT = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 100000
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
---
apiVersion: affinity-playground/v1
kind: Scenario
spec:
  steps:
    - scale: {workload: web, replicas: 200000}
${"    - restart: {workload: web}\n".repeat(6)}`;

it("refuses a run at the step that would pass the limit of events, before any of it runs", () => {
  // 200,000 pods are made, and each restart makes and removes as many: the fifth passes 2,000,000.
  const errors = simulate(TEXT).diagnostics.filter(({ severity }) => severity === "error");
  expect(errors).toMatchObject([{ code: "limit", line: 18 }]);
});
