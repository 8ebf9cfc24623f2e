import { deployment, lesson, pool, runningPod } from "./write.ts";

const preferences = `
affinity:
  podAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
    - weight: 100
      podAffinityTerm:
        topologyKey: kubernetes.io/hostname
        labelSelector: { matchLabels: { app: cache } }
  podAntiAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
    - weight: 100
      podAffinityTerm:
        topologyKey: kubernetes.io/hostname
        labelSelector: { matchLabels: { app: db } }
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
    deployment("web", 1, "500m", preferences),
    pool("node", 3, "overrides:\n  node-3: { labels: { disk: ssd } }"),
    ...["cache-0", "cache-1", "cache-2"].map((name) => runningPod(name, "cache", "node-1", "250m")),
    runningPod("db-0", "db", "node-1", "250m"),
    runningPod("cache-3", "cache", "node-2", "250m"),
  ],
  `
lesson:
  intro: >-
    web likes a cache with weight 100, and dislikes db with
    weight 100. It also likes an SSD, with weight 1. node-3
    has the SSD.
  predict:
    pod: web-0
    question: Where does web land?
  reveal: >-
    Affinity and anti-affinity share one sum, counted for
    each matching pod: three caches less one db make
    {raw node-1 podAffinity} on node-1, against
    {raw node-2 podAffinity} on node-2. The best sum is
    scaled to {points node-1 podAffinity} points. Node
    affinity is scaled apart, so its weight of
    {raw node-3 nodeAffinity} is also worth
    {points node-3 nodeAffinity} points. The two cancel,
    and the emptier node wins by {margin}.
  versus: { scheduler: "1.4" }
  goals:
  - task: Make web land on node-1.
    hint: >-
      No weight from 1 to 100 weakens a term that is alone
      in its sum. It has to go, or its plugin has to weigh
      less.
    placed:
    - workload: web
      atLeast: 1
      nodeSelector: { kubernetes.io/hostname: node-1 }
    after: >-
      Pod weights and node weights are never compared.
      Only their plugins' weights are.
    solution:
    - kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            affinity: { nodeAffinity: null }
  - task: >-
      Now make the one db outweigh the two extra caches, so
      that web lands on node-2.
    hint: >-
      node-1 has three times the cache's weight less the
      db's. node-2 has the cache's once.
    placed:
    - workload: web
      atLeast: 1
      nodeSelector: { kubernetes.io/hostname: node-2 }
    after: >-
      The sums are now {raw node-1 podAffinity} and
      {raw node-2 podAffinity}. Within this one sum the
      weights really are compared, pod for pod.
    solution:
    - kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            affinity:
              podAffinity:
                preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 40
                  podAffinityTerm:
                    topologyKey: kubernetes.io/hostname
                    labelSelector: { matchLabels: { app: cache } }
`,
);
