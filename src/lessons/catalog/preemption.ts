import { deployment, lesson, pool } from "./write.ts";

function priorityClass(name: string, value: number): string {
  return `apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: { name: ${name} }\nvalue: ${value}`;
}

export const preemption = lesson(
  "preemption",
  "Preemption: who has to go?",
  [
    deployment("db", 1, "1500m", "priorityClassName: high"),
    deployment("reports", 1, "1500m", "priorityClassName: middle"),
    deployment("batch", 2, "750m", "priorityClassName: low"),
    deployment("api", 1, "1500m", "priorityClassName: high"),
    pool("node", 3, "node:\n  allocatable: { cpu: 2, memory: 8Gi }"),
    priorityClass("high", 1000),
    `${priorityClass("middle", 100)}\npreemptionPolicy: Never`,
    priorityClass("low", 10),
  ],
  `
lesson:
  intro: >-
    The cluster is full when api arrives, with high
    priority. db's priority is high too, reports' is
    middle, and the two batch pods' is low.
  predict:
    pod: api-0
    question: On which node does api make room?
  reveal: >-
    Only pods of strictly lower priority can be victims,
    so db is safe. Of the two nodes left, the scheduler
    takes the one whose most important victim matters
    least, even though that costs more pods: {victims}
    have to go.
  goals:
  - task: >-
      Get api running, and keep db and both batch pods,
      without another node.
    hint: >-
      Before it compares priorities, the scheduler counts
      broken disruption budgets. Give batch a
      PodDisruptionBudget, or a higher priority.
    placed:
    - { workload: api, atLeast: 1 }
    - { workload: db, atLeast: 1 }
    - { workload: batch, atLeast: 2 }
    maxClusterNodes: 3
    after: >-
      Someone still has to go, and {pending} pod is
      Pending. A budget only steers preemption: where
      every choice breaks one, the scheduler breaks it. Let
      the middle class preempt too, and watch the evicted
      pod come back for batch.
    solution:
    - apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: batch }
      spec:
        minAvailable: 2
        selector: { matchLabels: { app: batch } }
`,
);
