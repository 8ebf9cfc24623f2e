/** The Packing story. Its seed makes replica after replica land on one node for as long as the scores allow. */
export const FIRST_VISIT = `# Ten replicas prefer each other with the top weight, 100.
# So why don't they fill one node first? Edit anything.
apiVersion: apps/v1
kind: Deployment
metadata: { name: a }
spec:
  replicas: 10
  selector: { matchLabels: { service: a } }
  template:
    metadata: { labels: { service: a } }
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: { service: a }
        # Never share a node with another service.
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector:
              matchExpressions:
              - { key: service, operator: In, values: [b, c] }
      containers:
      - name: app
        image: example.com/app:1
        resources:
          requests: { cpu: 500m, memory: 512Mi }
---
# Five equal nodes: node-1 to node-5.
apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: node }
spec:
  count: 5
  node:
    allocatable: { cpu: 4, memory: 16Gi }
---
# Two other services are already running.
apiVersion: v1
kind: Pod
metadata: { name: b, labels: { service: b } }
spec:
  nodeName: node-2
  containers:
  - name: app
    image: example.com/app:1
    resources:
      requests: { cpu: 500m, memory: 512Mi }
---
apiVersion: v1
kind: Pod
metadata: { name: c, labels: { service: c } }
spec:
  nodeName: node-5
  containers:
  - name: app
    image: example.com/app:1
    resources:
      requests: { cpu: 500m, memory: 512Mi }
---
apiVersion: affinity-playground/v1
kind: Scenario
spec:
  title: Why won't my pods pack?
  seed: 7  # breaks ties
`;

/** The first visit comes to rest here, just after the sixth replica has left. */
export const FIRST_VISIT_REST = 6;
