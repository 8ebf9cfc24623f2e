import { deployment, keepApart, lesson, pool } from "./write.ts";

export const requiredOrPreferred = lesson(
  "required-or-preferred",
  "Required or preferred",
  [deployment("web", 4, "500m", keepApart("web")), pool("node", 3)],
  `
lesson:
  intro: >-
    Each replica of web is required to keep away from
    the others. Three have landed, and every node still
    has plenty of room.
  predict:
    pod: web-3
    question: Where does the fourth replica land?
  reveal: >-
    A required rule is a filter. It rules out all
    {rejected} nodes before any is scored, so free room
    counts for nothing, and the pod waits for a node
    that may never come.
  goals:
  - task: >-
      Run all four replicas on these three nodes, still
      as far apart as they can be.
    hint: >-
      Under Knobs, switch the rule from required to
      preferred.
    placed: [{ workload: web, atLeast: 4 }]
    expect: [{ workload: web, maxPerDomain: 2 }]
    maxClusterNodes: 3
    after: >-
      A preferred rule is a score. It ranks the nodes
      that pass the filters and never rules one out.
      Require what must never happen, and prefer the
      rest.
    solution:
    - kind: Deployment
      metadata: { name: web }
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
                      matchLabels: { app: web }
`,
);
