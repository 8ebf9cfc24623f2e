import { deployment, keepApart, lesson, pool } from "./write.ts";

export const stuckRollout = lesson(
  "stuck-rollout",
  "The rollout that sticks",
  [deployment("web", 3, "500m", keepApart("web")), pool("node", 3)],
  `
steps:
- restart: { workload: web }
lesson:
  intro: >-
    Three replicas, one a node: the first placement is
    perfect. Now a new version is rolled out, with the
    default strategy.
  predict:
    pod: web-3
    question: Where does the first new pod land?
  reveal: >-
    The old pods match the new pod's rule, so it needs
    one of them to go first. The Deployment will not
    remove one until the new pod is up: {stuck}. Each
    waits for the other, for ever.
  goals:
  - task: >-
      Make the rollout finish on these three nodes, with
      at least two replicas available throughout.
    hint: Under Knobs, let one replica be unavailable.
    rolledOut: [web]
    expect: [{ workload: web, minAvailable: 2 }]
    maxClusterNodes: 3
    after: >-
      An old pod now leaves first and frees a node. The
      price is one replica less during every rollout.
    solution:
    - kind: Deployment
      metadata: { name: web }
      spec:
        strategy:
          rollingUpdate: { maxUnavailable: 1 }
  - task: >-
      Now finish it with all three available throughout,
      and end with one replica a node.
    hint: >-
      Add matchLabelKeys: [pod-template-hash] to the
      term, so that it sees only pods of its own
      revision. Then set maxUnavailable back to 0.
    rolledOut: [web]
    expect:
    - { workload: web, minAvailable: 3 }
    - { workload: web, maxPerDomain: 1 }
    maxClusterNodes: 3
    after: >-
      Old and new pods may now share a node for a moment,
      while each revision still keeps its own replicas
      apart.
    solution:
    - kind: Deployment
      metadata: { name: web }
      spec:
        strategy:
          rollingUpdate: { maxUnavailable: 0 }
        template:
          spec:
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchLabels: { app: web }
                  matchLabelKeys: [pod-template-hash]
`,
);
