import { deployment, keepApart, lesson, pool } from "./write.ts";

export const symmetry = lesson(
  "symmetry",
  "Symmetry: other pods' rules bind yours",
  [
    deployment("db", 1, "500m", `nodeSelector: { size: big }\n${keepApart("batch")}`),
    deployment("batch", 3, "1500m"),
    pool("big", 1, "node:\n  labels: { size: big }\n  allocatable: { cpu: 16, memory: 64Gi }"),
    pool("small", 2, "node:\n  allocatable: { cpu: 2, memory: 8Gi }"),
  ],
  `
lesson:
  intro: >-
    batch has no rules at all. big-1 has 16 CPUs and only
    db on it. The small nodes have 2 CPUs each.
  predict:
    pod: batch-0
    question: Where does the first batch pod land?
  reveal: >-
    db is required to keep away from batch, and the
    scheduler enforces that both ways: a newcomer may not
    break the rule of a pod that is already running. So
    big-1 is ruled out by a line that batch's owner may
    never have seen, and {pending} pod ends up Pending.
    Hover over big-1 to find the line.
  goals:
  - task: >-
      Run all three batch pods, and db, without another
      node.
    hint: Nothing in batch needs to change. The rule is db's.
    placed:
    - { workload: batch, atLeast: 3 }
    - { workload: db, atLeast: 1 }
    maxClusterNodes: 3
    after: >-
      Preferred rules work both ways too: a running pod's
      preference adds to the score of every newcomer that
      it matches. Only required affinity is one-way, and
      even that leaves a faint pull.
    solution:
    - kind: Deployment
      metadata: { name: db }
      spec:
        template:
          spec:
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution: null
                preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 100
                  podAffinityTerm:
                    topologyKey: kubernetes.io/hostname
                    labelSelector:
                      matchLabels: { app: batch }
`,
);
