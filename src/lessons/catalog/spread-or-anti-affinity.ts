import { deployment, keepApart, lesson, pool } from "./write.ts";

export const spreadOrAntiAffinity = lesson(
  "spread-or-anti-affinity",
  "Spread constraints or anti-affinity",
  [deployment("web", 6, "500m", keepApart("web", "topology.kubernetes.io/zone")), pool("node", 6, "zones: [a, b, c]")],
  `
lesson:
  intro: >-
    Six replicas should be shared evenly over three
    zones, so their author required anti-affinity by
    zone. Two have landed.
  predict:
    pod: web-2
    question: Where does the third replica land?
  reveal: >-
    Anti-affinity asks only whether a domain has a
    matching pod, so {rejected} nodes are ruled out and
    the last zone gets this one. After it no zone is
    left: {pending} replicas stay Pending beside empty
    nodes. It can say "at most one", but not "evenly".
  goals:
  - task: Place all six replicas, two in each zone.
    hint: >-
      Replace the affinity block with
      topologySpreadConstraints. The editor has a snippet
      for it: press Ctrl+Space in the pod spec.
    placed: [{ workload: web, atLeast: 6 }]
    expect:
    - workload: web
      maxPerDomain: 2
      topologyKey: topology.kubernetes.io/zone
    after: >-
      A spread constraint counts. It lets a domain run
      ahead of the emptiest by maxSkew pods, at any
      number of replicas. Its own trap: a zone that is
      full or drained stays the emptiest, and holds the
      others back. The Safety tab tries that for you.
    solution:
    - kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: topology.kubernetes.io/zone
              whenUnsatisfiable: DoNotSchedule
              labelSelector:
                matchLabels: { app: web }
            affinity: null
`,
);
