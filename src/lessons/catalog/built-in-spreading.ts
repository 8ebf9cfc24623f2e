import { deployment, lesson, pool } from "./write.ts";

export const builtInSpreading = lesson(
  "built-in-spreading",
  "The spreading that nobody wrote",
  [
    deployment("web", 3, "500m"),
    pool("big", 1, "node:\n  allocatable: { cpu: 32, memory: 128Gi }"),
    pool("small", 2, "node:\n  allocatable: { cpu: 2, memory: 8Gi }"),
  ],
  `
lesson:
  intro: >-
    web has no rules. Its first replica took big-1, which
    has the largest share of free room, and still has.
  predict:
    pod: web-1
    question: Where does the second replica land?
  reveal: >-
    big-1 leads on free resources,
    {points big-1 resources} to {points winner resources}.
    But a pod with no spread constraints gets two built
    in, by node and by zone, that count the other
    replicas of its controller. They give an empty node
    {points winner spread} points and big-1
    {points big-1 spread}, so {winner} wins by {margin}.
  goals:
  - task: Get all three replicas onto big-1.
    hint: >-
      Under Knobs, turn the scheduler's spreading down to
      0. Or give web a rule of its own that outvotes it.
    placed:
    - workload: web
      atLeast: 3
      nodeSelector: { kubernetes.io/hostname: big-1 }
    after: >-
      The built-in constraints apply to pods that have a
      ReplicaSet, a StatefulSet or a Service. They vanish
      as soon as a pod has one spread constraint of its
      own. Changing the scheduler itself takes access to
      the control plane, which managed clusters rarely
      give.
    solution:
    - apiVersion: kubescheduler.config.k8s.io/v1
      kind: KubeSchedulerConfiguration
      profiles:
      - pluginConfig:
        - name: PodTopologySpread
          args: { defaultingType: List }
`,
);
