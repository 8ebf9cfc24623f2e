import { deployment, keepApart, lesson, pool, runningPod } from "./write.ts";

const workers = `
min: 1
max: 6
sample: workers-1  # the node that the autoscaler copies
node:
  allocatable: { cpu: 2, memory: 8Gi }
`;

export const quorum = lesson(
  "quorum",
  "Quorum: why won't a new node help?",
  [
    deployment("quorum", 3, "800m", keepApart("quorum"), "StatefulSet"),
    pool("workers", 3, workers),
    runningPod("batch", "batch", "workers-3", "1500m"),
  ],
  `
autoscaler: { version: "0.5.2" }
lesson:
  intro: >-
    It is 2017. Three members of a quorum must sit on
    separate nodes, and need 800m of CPU each. Two have
    landed. The pool is autoscaled, up to six nodes.
  predict:
    pod: quorum-2
    question: Where does the third member land?
  reveal: >-
    Two nodes have a member and the third is too full, so
    the pod waits for a new node. The autoscaler tests
    that on a copy of workers-1, and version 0.5.2 left
    the real hostname on the copy. The rule sees a member
    "already there", so the cluster stays at {nodes}
    nodes. The rule was right all along.
  versus: { autoscaler: "1.34" }
  goals:
  - task: Place all three members, each on its own node.
    hint: >-
      The Autoscaler tab shows the imagined node and why
      it was refused. It also has a version menu.
    placed: [{ workload: quorum, atLeast: 3 }]
    expect: [{ workload: quorum, maxPerDomain: 1 }]
    after: >-
      Since 0.5.3 the copy gets a hostname of its own, and
      one more node settles it. The copy still keeps its
      zone, so anti-affinity by zone can rightly refuse a
      new node even today.
    solution:
    - kind: Scenario
      spec:
        autoscaler: { version: "1.34" }
`,
);
