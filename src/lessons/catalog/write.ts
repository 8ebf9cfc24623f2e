// The lessons are plain scenario texts. These only spare them their boilerplate.

export interface BuiltInLesson {
  id: string;
  title: string;
  text: string;
}

/** Takes off the newlines around a template literal, and indents what is left. */
function indented(block: string, spaces: number): string {
  return block.replace(/^\n|\n$/g, "").replace(/^(?=.)/gm, " ".repeat(spaces));
}

/** `spec` is the rest of the pod spec. Its pods have the label `app: name`. */
export function deployment(key: string, replicas: number, cpu: string, spec = "", kind = "Deployment"): string {
  const [name, namespace] = key.split("/").reverse();
  return `apiVersion: apps/v1
kind: ${kind}
metadata: { name: ${name}${namespace ? `, namespace: ${namespace}` : ""} }
spec:
  replicas: ${replicas}
  selector: { matchLabels: { app: ${name} } }
  template:
    metadata: { labels: { app: ${name} } }
    spec:
${spec && `${indented(spec, 6)}\n`}      containers:
      - name: app
        image: example.com/${name}:1
        resources:
          requests: { cpu: ${cpu}, memory: 512Mi }`;
}

/** One that is not named for its app is a replica of it, and so is drawn like the others. */
export function runningPod(name: string, app: string, node: string, cpu: string): string {
  const replica = `
  name: ${name}
  labels: { app: ${app} }
  ownerReferences:
  - { apiVersion: apps/v1, kind: ReplicaSet, name: ${app}, controller: true }`;
  return `apiVersion: v1
kind: Pod
metadata:${name === app ? ` { name: ${name}, labels: { app: ${app} } }` : replica}
spec:
  nodeName: ${node}
  containers:
  - name: app
    image: example.com/${app}:1
    resources: { requests: { cpu: ${cpu} } }`;
}

export function pool(name: string, count: number, spec = ""): string {
  return `apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: ${name} }
spec:
  count: ${count}${spec && `\n${indented(spec, 2)}`}`;
}

export function keepApart(app: string, topologyKey = "kubernetes.io/hostname"): string {
  return `affinity:
  podAntiAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
    - topologyKey: ${topologyKey}
      labelSelector:
        matchLabels: { app: ${app} }`;
}

/** `spec` is the rest of the Scenario's spec, the lesson included. */
export function lesson(id: string, title: string, objects: readonly string[], spec: string): BuiltInLesson {
  const scenario = `apiVersion: affinity-playground/v1
kind: Scenario
spec:
  title: ${JSON.stringify(title)}
${indented(spec, 2)}`;
  return { id, title, text: `${[...objects, scenario].join("\n---\n")}\n` };
}
