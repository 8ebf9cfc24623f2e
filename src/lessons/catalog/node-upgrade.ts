import { deployment, keepApart, lesson, pool } from "./write.ts";

const budget = `apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: db }
spec:
  minAvailable: 2
  selector: { matchLabels: { app: db } }`;

export const nodeUpgrade = lesson(
  "node-upgrade",
  "Will the node upgrade finish?",
  [deployment("db", 3, "1", keepApart("db")), budget, pool("node", 3, "zones: [a, b, c]")],
  `
steps:
- upgrade:
    pool: node
    maxSurge: 0
    maxUnavailable: 2
lesson:
  intro: >-
    db has one replica a node, and a budget that keeps
    two up. To save time and money, the upgrade takes two
    nodes at once and adds none beforehand.
  predict:
    pod: db-3
    question: The first replica is evicted. Where does its replacement land?
  reveal: >-
    Two nodes are cordoned and the third has a replica,
    so it waits. No new node comes until both are empty,
    and the second cannot be emptied: {stuck}.
  goals:
  - task: >-
      Let the upgrade finish, with at least two replicas
      of db available throughout.
    hint: >-
      Give the evicted pod somewhere to go: a new node
      first (maxSurge), or one node at a time.
    finishes: [upgrade]
    expect:
    - { workload: db, minAvailable: 2 }
    - { workload: db, allPlaced: true }
    after: >-
      A budget only says when to wait. Something else has
      to make room for the replacement, and a surge node
      does. Try provider: eks, gke or aks on the step.
    solution:
    - kind: Scenario
      spec:
        steps:
        - upgrade: { pool: node, maxSurge: 1, maxUnavailable: 0 }
`,
);
