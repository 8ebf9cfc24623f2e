import { deployment, lesson, pool } from "./write.ts";

const spread = `topologySpreadConstraints:
- maxSkew: 1
  topologyKey: topology.kubernetes.io/zone
  whenUnsatisfiable: ScheduleAnyway
  labelSelector:
    matchLabels: { app: web }`;

export const drift = lesson(
  "drift",
  "Back in balance",
  [deployment("web", 6, "500m", spread), pool("node", 3, "zones: [a, b, c]")],
  `
steps:
- fail: { zone: a }
- recover: { zone: a }
lesson:
  intro: >-
    Six replicas of web are spread over three zones. Zone
    a fails, and comes back a few minutes later.
  predict:
    pod: web-6
    question: Where does the first replacement land?
  reveal: >-
    Both replacements go to the zones that are left. When
    zone a is back, nothing moves: a rule is judged only
    when a pod is placed. The next outage now takes half
    of web, and not a third.
  goals:
  - task: >-
      Keep both steps, and end with two replicas in each
      zone.
    hint: >-
      Some pods must be made again. Add a step that
      deletes two, or a DeschedulerPolicy and a deschedule
      step. Fixes can find them for you.
    finishes: [fail, recover]
    placed: [{ workload: web, atLeast: 6 }]
    expect:
    - workload: web
      maxPerDomain: 2
      topologyKey: topology.kubernetes.io/zone
    after: >-
      The descheduler only evicts, and the scheduler then
      places the replacements by the rule. It overlooks a
      ScheduleAnyway constraint unless its policy names it.
    solution:
    - apiVersion: descheduler/v1alpha2
      kind: DeschedulerPolicy
      profiles:
      - name: rebalance
        pluginConfig:
        - name: RemovePodsViolatingTopologySpreadConstraint
          args: { constraints: [ScheduleAnyway] }
        plugins:
          balance:
            enabled:
            - RemovePodsViolatingTopologySpreadConstraint
    - kind: Scenario
      spec:
        steps:
        - fail: { zone: a }
        - recover: { zone: a }
        - deschedule: {}
`,
);
