import { deployment, lesson, pool, runningPod } from "./write.ts";

const preferences = `
affinity:
  nodeAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
    - weight: 4
      preference:
        matchExpressions:
        - { key: disk, operator: In, values: [ssd] }
    - weight: 1
      preference:
        matchExpressions:
        - { key: chip, operator: In, values: [fast] }
`;

export const whatAWeightIs = lesson(
  "what-a-weight-is",
  "What a weight is",
  [
    deployment("db", 1, "500m", preferences),
    pool("ssd", 1, "node: { labels: { disk: ssd } }"),
    pool("fast", 1, "node: { labels: { chip: fast } }"),
    pool("plain", 1),
    runningPod("busy", "busy", "ssd-1", "3"),
  ],
  `
lesson:
  intro: >-
    db prefers an SSD with a weight of only 4, out of
    100, and a fast chip with a weight of 1. The SSD
    node is three-quarters full. The others are empty.
  predict:
    pod: db-0
    question: Where does db land?
  reveal: >-
    Weights add up to a raw score: {raw ssd-1 nodeAffinity}
    on ssd-1, {raw fast-1 nodeAffinity} on fast-1. Raw
    scores are scaled so that the best is 100, giving
    {scaled ssd-1 nodeAffinity} and
    {scaled fast-1 nodeAffinity}. Those are multiplied by
    the plugin's own weight, {weight nodeAffinity}. So a
    weight of {raw ssd-1 nodeAffinity} is worth
    {points ssd-1 nodeAffinity} points, and the busy node
    wins by {margin}.
  goals:
  - task: Send db to fast-1 by changing the weights.
    hint: >-
      Only the ratio of the two weights matters: 40 and
      10 would do just what 4 and 1 do.
    placed:
    - workload: db
      atLeast: 1
      nodeSelector: { kubernetes.io/hostname: fast-1 }
    after: >-
      {winner} now wins, {total winner} to
      {total runnerUp}. A weight says how much a term
      matters beside the other terms in its sum, and
      nothing more.
    solution:
    - kind: Deployment
      metadata: { name: db }
      spec:
        template:
          spec:
            affinity:
              nodeAffinity:
                preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 4
                  preference:
                    matchExpressions:
                    - { key: disk, operator: In, values: [ssd] }
                - weight: 4
                  preference:
                    matchExpressions:
                    - { key: chip, operator: In, values: [fast] }
`,
);
