/** The Packing story. */
export const FIRST_VISIT = `# Replicas of "a" prefer each other as strongly as a pod
# can. So why don't they fill one node before the next?
# Edit anything: the picture follows.
apiVersion: apps/v1
kind: Deployment
metadata: { name: a }
spec:
  replicas: 10
  template:
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels: { service: a }
      containers:
        - name: app
          image: example.com/app:1
          resources:
            requests: { cpu: 500m, memory: 512Mi }
    metadata:
      labels: { service: a }
  selector:
    matchLabels: { service: a }
---
apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: node }
spec:
  count: 5
  node:
    allocatable: { cpu: 4, memory: 16Gi }
`;
