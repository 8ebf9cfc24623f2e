import { deployment, lesson, pool, runningPod } from "./write.ts";

const nearCache = `
affinity:
  podAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
    - topologyKey: topology.kubernetes.io/zone
      labelSelector:
        matchLabels: { app: cache }
`;

export const topologyKeys = lesson(
  "topology-keys",
  "Topology keys: how near is near?",
  [
    deployment("web", 2, "500m", nearCache),
    pool("node", 4, "zones: [a, b]"),
    runningPod("cache", "cache", "node-1", "2"),
  ],
  `
lesson:
  intro: >-
    web is required to run with its cache, which is on
    node-1 and takes half of its CPU. Read the rule's
    topologyKey before you answer.
  predict:
    pod: web-0
    question: Where does the first replica land?
  reveal: >-
    "With" means "on a node that has the same value for
    this label". The key is the zone, so both nodes of
    zone a pass and the other {rejected} are ruled out.
    The rule has no more to say, and the emptier node
    wins by {margin}.
  goals:
  - task: Put both replicas on the cache's own node.
    hint: >-
      Every node has its own value for the label
      kubernetes.io/hostname. The key has a menu under
      Knobs.
    placed:
    - workload: web
      atLeast: 2
      nodeSelector: { kubernetes.io/hostname: node-1 }
    after: >-
      Any node label can be a topology key: a rack, a
      pool, a power supply. A node that lacks the label
      is in no domain, so it can never satisfy the rule.
    solution:
    - kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            affinity:
              podAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchLabels: { app: cache }
`,
);
