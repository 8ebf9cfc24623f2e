import { deployment, lesson, pool } from "./write.ts";

function systemPod(owner: string, ordinal: number, node: string, cpu: string): string {
  return `apiVersion: v1
kind: Pod
metadata:
  name: ${owner}-${ordinal}
  namespace: kube-system
  labels: { app: ${owner} }
  ownerReferences:
  - { apiVersion: apps/v1, kind: ReplicaSet, name: ${owner}, controller: true }
spec:
  nodeName: ${node}
  containers:
  - name: app
    image: example.com/${owner}:1
    resources:
      requests: { cpu: ${cpu}, memory: 512Mi }`;
}

export const night = lesson(
  "night",
  "Night: why won't the cluster shrink?",
  [
    deployment("kube-system/heapster", 1, "150m", "", "ReplicaSet"),
    deployment("kube-system/dashboard", 1, "100m", "", "ReplicaSet"),
    deployment("kube-system/kube-dns", 2, "260m", "", "ReplicaSet"),
    pool("workers", 3, "min: 1\nmax: 6\nnode:\n  allocatable: { cpu: 2, memory: 8Gi }"),
    `# The pods as they run tonight.\n${systemPod("kube-dns", 0, "workers-1", "260m")}`,
    systemPod("kube-dns", 1, "workers-1", "260m"),
    systemPod("heapster", 0, "workers-2", "150m"),
    systemPod("dashboard", 0, "workers-3", "100m"),
  ],
  `
autoscaler: { version: "1.31" }
steps:
- wait: 2h
lesson:
  intro: >-
    The day's work is gone. Only four small pods of
    kube-system are left, and they would fit on one node.
    Autoscaler 1.31 has two hours to act.
  predict:
    question: Which node does it remove?
  reveal: >-
    It will not evict a kube-system pod that has no
    disruption budget. So {blocker workers-1} holds
    workers-1, {blocker workers-2} holds workers-2 and
    {blocker workers-3} holds workers-3, and you pay for
    {nodes} nodes all night. Since 1.33 such a pod blocks
    only until it is an hour old.
  versus: { autoscaler: "1.34" }
  goals:
  - task: >-
      Still on 1.31, let the autoscaler remove a node,
      with every pod running.
    hint: >-
      A PodDisruptionBudget tells it that a pod may be
      moved. Write one for dashboard, or look under Fixes.
    placed: &everything
    - { workload: kube-dns, atLeast: 2 }
    - { workload: heapster, atLeast: 1 }
    - { workload: dashboard, atLeast: 1 }
    maxClusterNodes: 2
    using: { autoscaler: "1.31" }
    after: >-
      Odd as it sounds, adding a budget is what lets a
      system pod go.
    solution:
    - apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: dashboard, namespace: kube-system }
      spec:
        maxUnavailable: 1
        selector: { matchLabels: { app: dashboard } }
  - task: >-
      Now get down to one node. Try packing: have heapster
      prefer the node of kube-dns.
    hint: >-
      Affinity alone moves nothing, because it is read
      only when a pod is scheduled. Add a step that
      restarts heapster before the wait.
    placed: *everything
    maxClusterNodes: 1
    using: { autoscaler: "1.31" }
    after: >-
      Packed pods pin only one node. A nodeSelector for one
      labelled node packs them too, and more surely, until
      they outgrow that node and go Pending.
    solution:
    - kind: ReplicaSet
      metadata: { name: heapster, namespace: kube-system }
      spec:
        template:
          spec:
            affinity:
              podAffinity:
                preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 100
                  podAffinityTerm:
                    topologyKey: kubernetes.io/hostname
                    labelSelector:
                      matchLabels: { app: kube-dns }
    - kind: Scenario
      spec:
        steps:
        - restart: { workload: heapster }
        - wait: 2h
`,
);
