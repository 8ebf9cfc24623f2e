import { deployment, lesson } from "./write.ts";

const TYPES = `# Made-up types and prices.
apiVersion: affinity-playground/v1
kind: InstanceTypes
spec:
  zones: [a, b, c]
  reserved: { cpu: 100m, memory: 256Mi }
  types:
  - name: small
    resources: { cpu: 2, memory: 8Gi }
    prices: { on-demand: 0.10 }
  - name: medium
    resources: { cpu: 4, memory: 16Gi }
    prices: { on-demand: 0.19 }
  - name: large
    resources: { cpu: 8, memory: 32Gi }
    prices: { on-demand: 0.36 }`;

const POOL = `apiVersion: karpenter.sh/v1
kind: NodePool
metadata: { name: general }
spec:
  template:
    spec:
      nodeClassRef:
        group: karpenter.k8s.aws
        kind: EC2NodeClass
        name: default
      requirements:
      - key: karpenter.sh/capacity-type
        operator: In
        values: [on-demand]
  disruption:
    consolidationPolicy: WhenEmptyOrUnderutilized
    consolidateAfter: 1m`;

const RATHER_APART = `
affinity:
  podAntiAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
    - weight: 1
      podAffinityTerm:
        topologyKey: kubernetes.io/hostname
        labelSelector:
          matchLabels: { app: web }
`;

export const weightOne = lesson(
  "karpenter-weight-one",
  "What does a weight of 1 cost?",
  [deployment("web", 6, "250m", RATHER_APART), POOL, TYPES],
  `
steps:
- wait: 1h
lesson:
  intro: >-
    Six replicas would fit on one small node. They would
    rather be apart, with the faintest weight there is.
    Karpenter has launched nodes for them, and now has an
    hour to save money.
  predict:
    question: Which node does it remove?
  reveal: >-
    Karpenter has no scores. It takes a preference of any
    weight as a requirement, and drops it only if no node
    at all would meet it. A new node always does. So it
    buys {nodes} nodes at {cost}, and each time it thinks of
    removing one, that pod would need a new node again.
  goals:
  - task: >-
      Keep two replicas in each zone, on no more than
      three nodes.
    hint: >-
      Ask for what you need. In place of the anti-affinity,
      spread by topology.kubernetes.io/zone.
    placed: &all
    - { workload: web, atLeast: 6 }
    expect:
    - workload: web
      maxPerDomain: 2
      topologyKey: topology.kubernetes.io/zone
    maxClusterNodes: 3
    after: >-
      There are only three zones, so this preference can
      buy only three nodes. One by hostname has no such end.
    solution:
    - kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            affinity: null
            topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: topology.kubernetes.io/zone
              whenUnsatisfiable: ScheduleAnyway
              labelSelector:
                matchLabels: { app: web }
  - task: >-
      Now pay for one node only, as if the chart were not
      yours to change.
    hint: >-
      Karpenter has a flag for this. Look for it among the
      knobs.
    placed: *all
    maxClusterNodes: 1
    after: >-
      Under Ignore no preference buys or keeps a node, for
      any pod of the cluster. What must hold then has to
      be written as required.
    solution:
    - kind: Scenario
      spec:
        karpenter: { preferencePolicy: Ignore }
`,
);

function node(name: string, zone: string): string {
  return `apiVersion: v1
kind: Node
metadata:
  name: ${name}
  labels:
    kubernetes.io/hostname: ${name}
    karpenter.sh/nodepool: general
    karpenter.sh/capacity-type: on-demand
    node.kubernetes.io/instance-type: small
    topology.kubernetes.io/zone: ${zone}
status:
  capacity: { cpu: 2, memory: 8Gi, pods: 110 }
  allocatable: { cpu: 1900m, memory: 7936Mi, pods: 110 }`;
}

function pod(app: string, on: string, metadata = ""): string {
  return `apiVersion: v1
kind: Pod
metadata:
  name: ${app}-0
  labels: { app: ${app} }${metadata && `\n  ${metadata}`}
  ownerReferences:
  - { apiVersion: apps/v1, kind: ReplicaSet, name: ${app}, controller: true }
spec:
  nodeName: ${on}
  containers:
  - name: app
    image: example.com/${app}:1
    resources:
      requests: { cpu: 250m, memory: 512Mi }`;
}

const BUDGET = `apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: api }
spec:
  minAvailable: 1
  selector: { matchLabels: { app: api } }`;

export const neverConsolidates = lesson(
  "karpenter-never-consolidates",
  "Why does this node never consolidate?",
  [
    BUDGET,
    pod("api", "node-1"),
    pod("report", "node-2", 'annotations: { karpenter.sh/do-not-disrupt: "true" }'),
    pod("cache", "node-3"),
    POOL,
    TYPES,
    node("node-1", "a"),
    node("node-2", "b"),
    node("node-3", "c"),
  ],
  `
steps:
- wait: 2h
lesson:
  intro: >-
    Three nodes hold one small pod each. api has a budget
    that keeps one replica up, and report has an
    annotation. Karpenter has two hours.
  predict:
    question: Which node does it remove?
  reveal: >-
    Only node-3. A budget of minAvailable 1 over a single
    replica allows no eviction, so api holds node-1. report
    is annotated do-not-disrupt and holds node-2. Karpenter
    says so only in events on the nodes, and you go on
    paying {cost}.
  goals:
  - task: Get down to one node, with all three pods running.
    hint: >-
      One node may stay, so one blocker is enough to lift.
      The Autoscaler tab names each, and Fixes has tried
      the ways out.
    placed:
    - { workload: api, atLeast: 1 }
    - { workload: report, atLeast: 1 }
    - { workload: cache, atLeast: 1 }
    maxClusterNodes: 1
    after: >-
      A single replica cannot both move and stay up. Give
      it maxUnavailable: 1, or a second replica. And
      do-not-disrupt can be a duration, such as 1h, for
      work that ends.
    solution:
    - kind: PodDisruptionBudget
      metadata: { name: api }
      spec: { minAvailable: null, maxUnavailable: 1 }
`,
);
