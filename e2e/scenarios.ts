// Small scenarios for the browser tests.

export function pool(count: number, more = ""): string {
  return `apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: "n" }
spec: { count: ${count}${more && `, ${more}`} }
`;
}

/** `spec` is one more line of the pod spec. */
export function deployment(name: string, replicas: number, { cpu = "100m", spec = "" } = {}): string {
  return `apiVersion: apps/v1
kind: Deployment
metadata: { name: ${name} }
spec:
  replicas: ${replicas}
  selector: { matchLabels: { app: ${name} } }
  template:
    metadata: { labels: { app: ${name} } }
    spec:
      containers: [{ name: app, image: app, resources: { requests: { cpu: ${cpu} } } }]
      ${spec}
`;
}

export function settings(spec: string): string {
  return `apiVersion: affinity-playground/v1\nkind: Scenario\nspec: { ${spec} }\n`;
}

export function scenario(...documents: string[]): string {
  return documents.join("---\n");
}

const APART = `affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [
        { topologyKey: kubernetes.io/hostname, labelSelector: { matchLabels: { app: db } } }] } }`;

/** Three replicas that must sit apart, on two nodes. The term is on line 12. */
export const QUORUM = scenario(deployment("db", 3, { spec: APART }), pool(2));

export function web(replicas: number): string {
  return scenario(deployment("web", replicas), pool(3));
}

/** Three replicas that may not share a node. It ends in the pod spec, so more lines of that may follow. */
export const ONE_A_NODE = `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 3
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers: [{ name: app, image: app }]
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - { topologyKey: kubernetes.io/hostname, labelSelector: { matchLabels: { app: web } } }`;
