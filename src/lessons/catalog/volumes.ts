import { deployment, lesson, pool } from "./write.ts";

const disk = `apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: disk }
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data }
spec:
  storageClassName: disk
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 10Gi } }`;

const mount = `volumes:
- name: data
  persistentVolumeClaim: { claimName: data }`;

export const volumes = lesson(
  "volumes",
  "One disk, two pods",
  [deployment("wiki", 1, "500m", mount), disk, pool("node", 4, "zones: [a, b]")],
  `
ties: { default/wiki-0: node-1 }
steps:
- restart: { workload: wiki }
lesson:
  intro: >-
    wiki keeps its pages on a cloud disk, which was made
    in the zone of its first pod. A new version is rolled
    out, and the new pod needs the same disk.
  predict:
    pod: wiki-1
    question: Where does the new pod land?
  reveal: >-
    The scheduler knows that the disk stays in its zone,
    but not that it attaches to one node at a time, so it
    picks the emptier node. There {stuck}.
  goals:
  - task: Make the rollout finish.
    hint: >-
      The old pod must let go of the disk first. Give the
      Deployment strategy: { type: Recreate }.
    rolledOut: [wiki]
    after: >-
      The old pod stops, the disk is detached, and the
      new pod can take it anywhere in the zone. The price
      is a gap in every rollout.
    solution:
    - kind: Deployment
      metadata: { name: wiki }
      spec:
        strategy: { type: Recreate }
  - task: Now finish it with a pod available throughout.
    hint: >-
      ReadWriteOnce means one node, not one pod. Go back
      to RollingUpdate, and require pod affinity to
      app: wiki on kubernetes.io/hostname.
    rolledOut: [wiki]
    expect: [{ workload: wiki, minAvailable: 1 }]
    after: >-
      Both pods share the node, and so the disk. That is
      safe only if two copies may write at once. An app
      that needs several nodes needs a disk for each
      replica, as a StatefulSet gives, or ReadWriteMany.
    solution:
    - kind: Deployment
      metadata: { name: wiki }
      spec:
        strategy: { type: RollingUpdate }
        template:
          spec:
            affinity:
              podAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchLabels: { app: wiki }
`,
);
