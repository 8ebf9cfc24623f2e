import { deployment, lesson, pool, runningPod } from "./write.ts";

const preferences = `
affinity:
  podAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
    - weight: 100
      podAffinityTerm:
        topologyKey: kubernetes.io/hostname
        labelSelector: { matchLabels: { app: b } }
  podAntiAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
    - weight: 100
      podAffinityTerm:
        topologyKey: kubernetes.io/hostname
        labelSelector: { matchLabels: { app: c } }
  nodeAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
    - weight: 1
      preference:
        matchExpressions:
        - { key: disk, operator: In, values: [ssd] }
`;

export const weights = lesson(
  "weights",
  "Weights: are they compared with each other?",
  [
    deployment("a", 1, "500m", preferences),
    pool("node", 3, "overrides:\n  node-3: { labels: { disk: ssd } }"),
    ...["b-0", "b-1", "b-2"].map((name) => runningPod(name, "b", "node-1", "250m")),
    runningPod("c-0", "c", "node-1", "250m"),
    runningPod("b-3", "b", "node-2", "250m"),
  ],
  `
lesson:
  intro: >-
    a likes b with weight 100, and dislikes c with weight
    100. It also likes an SSD, with weight 1. node-3 has
    the SSD.
  predict:
    pod: a-0
    question: Where does a land?
  reveal: >-
    Affinity and anti-affinity share one sum, counted for
    each matching pod: three b less one c make
    {raw node-1 podAffinity} on node-1, against
    {raw node-2 podAffinity} on node-2. The best sum is
    scaled to {points node-1 podAffinity} points. Node
    affinity is scaled apart, so its weight of
    {raw node-3 nodeAffinity} is also worth
    {points node-3 nodeAffinity} points. The two cancel,
    and the emptier node wins by {margin}.
  versus: { scheduler: "1.4" }
  goals:
  - task: Make a land on node-1.
    hint: >-
      No weight from 1 to 100 weakens a term that is alone
      in its sum. It has to go, or its plugin has to weigh
      less.
    placed:
    - workload: a
      atLeast: 1
      nodeSelector: { kubernetes.io/hostname: node-1 }
    after: >-
      Pod weights and node weights are never compared.
      Only their plugins' weights are.
    solution:
    - kind: Deployment
      metadata: { name: a }
      spec:
        template:
          spec:
            affinity: { nodeAffinity: null }
  - task: >-
      Now make the one c outweigh the two extra b, so that
      a lands on node-2.
    hint: >-
      With weights b and c, node-1 has 3b − c and node-2
      has b.
    placed:
    - workload: a
      atLeast: 1
      nodeSelector: { kubernetes.io/hostname: node-2 }
    after: >-
      The sums are now {raw node-1 podAffinity} and
      {raw node-2 podAffinity}. Within this one sum the
      weights really are compared, pod for pod.
    solution:
    - kind: Deployment
      metadata: { name: a }
      spec:
        template:
          spec:
            affinity:
              podAffinity:
                preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 40
                  podAffinityTerm:
                    topologyKey: kubernetes.io/hostname
                    labelSelector: { matchLabels: { app: b } }
`,
);
