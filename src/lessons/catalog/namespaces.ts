import { deployment, keepApart, lesson, pool } from "./write.ts";

export const namespaces = lesson(
  "namespaces",
  "Namespaces: another project's pods block mine",
  [
    deployment("theirs/web", 2, "500m", keepApart("web")),
    deployment("mine/web", 2, "500m", keepApart("web")),
    pool("node", 2),
  ],
  `
scheduler: "1.5"
lesson:
  intro: >-
    Two projects on Kubernetes 1.5 deploy the same
    manifest: two replicas that keep apart. Theirs is
    running, one on each node. Mine comes next, in
    another namespace.
  predict:
    pod: mine/web-0
    question: Where does my first replica land?
  reveal: >-
    A term that names no namespace should see only its own
    pod's. But when 1.5 checked a running pod's
    anti-affinity, it filled in the newcomer's namespace
    instead. Their pods therefore repel mine, and
    {pending} stay Pending. It was a defect, mended in
    1.6.4.
  versus: { scheduler: "1.34" }
  goals:
  - task: >-
      Without upgrading, run both projects, each with its
      replicas on separate nodes.
    hint: >-
      The defect only fills in what is left out. Give
      their term a list of namespaces.
    placed:
    - { workload: theirs/web, atLeast: 2 }
    - { workload: mine/web, atLeast: 2 }
    expect:
    - { workload: theirs/web, maxPerDomain: 1 }
    - { workload: mine/web, maxPerDomain: 1 }
    using: { scheduler: "1.5" }
    after: >-
      A list of namespaces was always honoured. Note that
      the cure was in the other project's manifest.
    solution:
    - kind: Deployment
      metadata: { name: web, namespace: theirs }
      spec:
        template:
          spec:
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchLabels: { app: web }
                  namespaces: [theirs]
  - task: >-
      Switch to Kubernetes 1.34, and have their pods shut
      mine out on purpose.
    hint: >-
      An empty namespaceSelector, written {}, selects every
      namespace.
    placed: [{ workload: theirs/web, atLeast: 2 }]
    expect: [{ workload: mine/web, allPlaced: false }]
    using: { scheduler: "1.34" }
    after: >-
      So the same symptom today is no defect: some pod's
      term reaches into your namespace. Hover over a node
      to see whose.
    solution:
    - kind: Scenario
      spec: { scheduler: "1.34" }
    - kind: Deployment
      metadata: { name: web, namespace: theirs }
      spec:
        template:
          spec:
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchLabels: { app: web }
                  namespaceSelector: {}
`,
);
