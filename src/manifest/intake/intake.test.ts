import { describe, expect, test } from "vitest";
import { applyEdits, patch } from "../patch.ts";
import { readManifest } from "../read.ts";
import { valueAt } from "../text/value.ts";

const POD = ["spec", "template", "spec"];
const TERM = [...POD, "affinity", "podAntiAffinity", "requiredDuringSchedulingIgnoredDuringExecution", 0];
const apart = (app) =>
  `{ podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector: { matchLabels: { app: ${app} } }, topologyKey: kubernetes.io/hostname }] } }`;
const BASE = `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 1
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - { name: proxy, image: proxy }
        - { name: main, image: web, resources: { requests: { cpu: 500m, memory: 1Gi } } }
`;
const HEAD = "apiVersion: apps/v1\nkind: Deployment\nmetadata: { name: web }\n";

function read(text, options) {
  const manifest = readManifest(text, options);
  const said = (severity) =>
    manifest.diagnostics.filter((each) => each.severity === severity).map(({ message }) => message);
  const workloads = manifest.objects.filter(({ spec }) => spec?.template);
  return { manifest, said, workloads, at: (...path) => valueAt(workloads.at(-1), path) };
}

function edited(text, object, path, value) {
  const patched = patch(text, [{ op: "set", field: { object, path }, value }]);
  return "refusal" in patched ? patched.refusal : applyEdits(text, patched.edits);
}

describe("Helm values", () => {
  test("flat: takes the scheduling keys, passes over the rest, and says so", () => {
    const { said, at } = read(
      `replicaCount: 4\nimage: { tag: x }\nnodeSelector: {}\nresources: { requests: { cpu: 1 } }\naffinity: ${apart("shop")}`,
    );
    expect(said("error")).toEqual([]);
    expect([at("metadata", "name"), at("spec", "replicas"), at(...POD, "containers", 0, "resources")]).toEqual([
      "shop",
      4,
      { requests: { cpu: 1 } },
    ]);
    expect(said("info").join()).toMatch(/Helm values.*takes replicaCount, affinity and resources/);
  });

  test("each enabled component is a workload, and global keys reach those without their own", () => {
    const { workloads } = read(`global: { nodeSelector: { pool: all } }
controller: { replicas: 2, affinity: ${apart("repo-server")} }
repoServer: { autoscaling: { enabled: true, minReplicas: 5 }, replicas: 1, nodeSelector: { pool: own } }
dex: { enabled: false, replicas: 9 }`);
    expect(
      workloads.map(({ metadata, spec }) => [
        metadata.name,
        spec.replicas,
        spec.template.spec.nodeSelector.pool,
        spec.template.metadata.labels.app,
      ]),
    ).toEqual([
      ["controller", 2, "all", "controller"],
      ["repo-server", 5, "own", "repo-server"],
    ]);
  });

  const block = (name) => `server:
  affinity: |
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - labelSelector:
            matchLabels:
              app: ${name}
          topologyKey: kubernetes.io/hostname
`;

  test("a block written as a string is read, found at its own lines, and edited in place", () => {
    const field = { object: "Deployment/default/server", path: [...TERM, "topologyKey"] };
    expect(read(block("vault")).manifest.locate(field).line).toBe(8);
    expect(edited(block("vault"), field.object, field.path, "zone")).toBe(
      block("vault").replace("kubernetes.io/hostname", "zone"),
    );
  });

  test("placeholders in the string stand for the component, which then takes no edits", () => {
    const text = block('{{ template "vault.name" . }}');
    expect(read(text).at("spec", "template", "metadata", "labels")).toEqual({ app: "server" });
    expect(edited(text, "Deployment/default/server", [...TERM, "topologyKey"], "zone")).toMatch(
      /Change it in the text/,
    );
  });

  test("a preset becomes its affinity, and a budget comes along", () => {
    const { at, manifest } = read(
      "replicaCount: 2\npodAntiAffinityPreset: hard\naffinity: {}\npdb: { create: true, minAvailable: 2 }",
    );
    expect(at(...TERM, "labelSelector")).toEqual({ matchLabels: { app: "app" } });
    expect(manifest.objects.at(-1).spec).toEqual({ minAvailable: 2, selector: { matchLabels: { app: "app" } } });
  });

  test("a knob writes the chart's own key, and a mistake is marked where it is written", () => {
    expect(edited("web:\n  replicaCount: 2\n", "Deployment/default/web", ["spec", "replicas"], 5)).toBe(
      "web:\n  replicaCount: 5\n",
    );
    const { manifest } = read("web:\n  replicaCount: 2\n  tolerations:\n    - operator: exists\n");
    expect(manifest.diagnostics.find(({ severity }) => severity === "error").line).toBe(4);
  });

  test.each([
    `affinity: ${apart("a")}\nnodeSelecter: { a: b }`,
    "affinity:\npodAntiAffinity: {}\ntolerations: [{ operator: Exists }]",
  ])("a fragment with a slip is not taken for values: %s", (text) => {
    expect(read(text).said("error")).not.toEqual([]);
  });
});

describe("kustomize patches", () => {
  const PATCH = `${HEAD}spec:
  replicas: 3
  template:
    spec:
      containers: [{ name: main, resources: { requests: { cpu: 2, memory: null } } }]
`;

  test.each([`${BASE}---\n${PATCH}`, `${PATCH}---\n${BASE}`])(
    "a strategic patch merges containers by name, before or after its base",
    (text) => {
      const { at, said, workloads } = read(text);
      expect([said("error"), said("warning"), workloads.length, at("spec", "replicas")]).toEqual([[], [], 1, 3]);
      expect(at(...POD, "containers")).toEqual([
        { name: "proxy", image: "proxy" },
        { name: "main", image: "web", resources: { requests: { cpu: 2 } } },
      ]);
    },
  );

  test("an edit goes to the patch where the patch has the last word", () => {
    const text = `${BASE}---\n${PATCH}`;
    expect(edited(text, "Deployment/default/web", ["spec", "replicas"], 7)).toBe(
      text.replace("replicas: 3", "replicas: 7"),
    );
    expect(edited(text, "Deployment/default/web", [...POD, "containers", 1, "resources", "requests", "cpu"], 4)).toBe(
      text.replace("cpu: 2", "cpu: 4"),
    );
  });

  test("the base may be in the imported cluster", () => {
    const { at, said } = read(PATCH, { dump: BASE });
    expect([said("error"), at("spec", "replicas"), at(...POD, "containers", 1, "image")]).toEqual([[], 3, "web"]);
  });

  test("alone, the rest is assumed; a whole Deployment that forgot its selector is still an error", () => {
    expect(read(PATCH).said("info").join()).toMatch(/patch without its base.*web, with 3 replicas labelled app=web/);
    expect(
      read(BASE.replace(/ {2}selector.*\n/, ""))
        .said("error")
        .join(),
    ).toMatch(/selector/);
  });

  const OPERATIONS = `- { op: replace, path: /spec/replicas, value: 4 }
- { op: add, path: /spec/template/spec/nodeSelector, value: {} }
- { op: add, path: /spec/template/spec/nodeSelector/kubernetes.io~1os, value: linux }
- { op: remove, path: /spec/template/spec/containers/0 }
`;

  test("a JSON patch applies in order, over its base or alone", () => {
    const over = read(`${BASE}---\n${OPERATIONS}`);
    expect([
      over.at("spec", "replicas"),
      over.at(...POD, "nodeSelector"),
      over.at(...POD, "containers", 0, "name"),
    ]).toEqual([4, { "kubernetes.io/os": "linux" }, "main"]);
    const alone = read(OPERATIONS);
    expect([alone.said("error"), alone.at("spec", "replicas")]).toEqual([[], 4]);
  });

  test("an operation that kustomize would refuse is an error at its line", () => {
    const { manifest } = read(
      `${BASE}---\n- { op: add, path: /spec/template/spec/tolerations/-, value: { operator: Exists } }`,
    );
    expect(manifest.diagnostics.at(-1)).toMatchObject({
      severity: "error",
      line: 14,
      message: expect.stringContaining("tolerations"),
    });
  });

  test("a kustomization's inline patches, replicas and namespace apply", () => {
    const { at, said } = read(`${BASE}---
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: shop
replicas: [{ name: web, count: 6 }]
patches:
  - target: { kind: Deployment, name: w.* }
    patch: |-
      - op: add
        path: /spec/template/spec/priorityClassName
        value: high
`);
    expect([
      said("error"),
      at("metadata", "namespace"),
      at("spec", "replicas"),
      at(...POD, "priorityClassName"),
    ]).toEqual([[], "shop", 6, "high"]);
  });
});

describe("snippets with lines cut", () => {
  test.each([
    ["dots around a fragment", `....\n      affinity: ${apart("web")}\n      ...\n`],
    [
      "dots at the margin",
      `apiVersion: apps/v1\nkind: Deployment\n...\nspec:\n  template:\n    ...\n    spec:\n      affinity: ${apart("web")}\n...\n`,
    ],
    ["cut parents", `${HEAD}spec:\n  [...]\n      affinity: ${apart("web")}\n      containers: ...\n`],
    ["a gap in the indentation", `${HEAD}spec:\n  replicas: 3\n  …\n      affinity: ${apart("web")}\n`],
    [
      "a comment",
      `kind: Deployment\n# ...\nspec:\n  template:\n    spec:\n      affinity: ${apart("web")}\n      containers:\n      - name: a\n`,
    ],
    ["a fragment with a gap", `spec:\n  replicas: 3\n  ...\n      affinity: ${apart("web")}\n`],
  ])("%s", (_, text) => {
    const { said, at, workloads, manifest } = read(text);
    expect([said("error"), workloads.length, at("spec", "replicas"), at("spec", "selector")]).toEqual([
      [],
      1,
      3,
      { matchLabels: { app: "web" } },
    ]);
    expect(manifest.locate({ object: "Deployment/default/web", path: TERM }).line).toBe(
      text.split("\n").findIndex((line) => line.includes("affinity")) + 1,
    );
  });

  test("YAML's own end of a document, and dots in a script, are left alone", () => {
    const script = "        - name: wait\n          image: sh\n          args:\n            - |\n              ...\n";
    const { workloads, said } = read(`${BASE}${script}...\n${BASE.replace("name: web", "name: other")}`);
    expect([said("error"), workloads.length, workloads[0].spec.template.spec.containers[2].args]).toEqual([
      [],
      2,
      ["...\n"],
    ]);
  });
});

describe("what is assumed around a paste", () => {
  const NEAR = `affinity:
  podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector: { matchLabels: { app: cache } }, topologyKey: zone }] }
  podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector: { matchLabels: { app: front } }, topologyKey: zone }] }
`;
  const names = (text) => read(text).workloads.map(({ metadata }) => metadata.name);

  test("an app that a fragment wants to be near runs, unless the text has it", () => {
    expect(names(NEAR)).toEqual(["cache", "front"]);
    expect(names(`${BASE.replaceAll("app: web", "app: cache")}---\n${NEAR}`)).toEqual(["web", "front"]);
  });

  test("pods without their nodes get nodes that hold them", () => {
    const pod =
      "{ apiVersion: v1, kind: Pod, metadata: { name: a }, spec: { nodeName: big-1, nodeSelector: { disk: ssd }, containers: [{ name: a, image: a, resources: { requests: { cpu: 9 } } }] } }";
    expect(read(pod).manifest.objects.find(({ kind }) => kind === "Node")).toMatchObject({
      metadata: { name: "big-1", labels: { disk: "ssd" } },
      status: { allocatable: { cpu: "9000m" } },
    });
  });

  test("a namespace is given to objects that name none, by the option before the Scenario", () => {
    const text = `${BASE}---\n{ apiVersion: affinity-playground/v1, kind: Scenario, spec: { namespace: shop } }`;
    expect([read(text), read(text, { namespace: "team" })].map(({ at }) => at("metadata", "namespace"))).toEqual([
      "shop",
      "team",
    ]);
  });

  test("cluster-info dump's logs are passed over, whatever they hold", () => {
    const list = (kind, items) => JSON.stringify({ kind, apiVersion: "v1", items }, null, 4);
    const logs =
      "==== START logs for container a of pod b/c ====\n---\n{ not: [json\n==== END logs for container a of pod b/c ====";
    const { said, manifest } = read(
      [
        list("PodList", []),
        logs,
        list("NodeList", [
          { metadata: { name: "n1" }, status: { allocatable: { cpu: "1", memory: "1Gi", pods: "9" } } },
        ]),
      ].join("\n"),
    );
    expect([said("error"), manifest.objects.map(({ kind }) => kind)]).toEqual([[], ["Node"]]);
  });
});

describe("what kubectl prints for people", () => {
  const MESSAGE =
    "0/12 nodes are available: 3 Insufficient nvidia.com/gpu, 3 node(s) had taint {a.b/c: gpu}, that the pod didn't tolerate, 6 node(s) didn't match pod anti-affinity rules. preemption: 0/12 nodes are available: 3 Preemption is not helpful for scheduling, 9 No preemption victims found for incoming pod.";

  test.each([
    [`  Warning  FailedScheduling  2m   default-scheduler  ${MESSAGE}`, /FailedScheduling event.*kubectl get/],
    [
      `Name:         web-0\nNamespace:    shop\nEvents:\n  Warning  FailedScheduling  ${MESSAGE}`,
      /kubectl describe.*kubectl get/,
    ],
    [`apiVersion: v1\nkind: Event\nreason: FailedScheduling\nmessage: "${MESSAGE}"`, /FailedScheduling event/],
  ])("is refused with the command to use, and each clause is explained", (text, refusal) => {
    const { said } = read(text);
    expect(said("error")).toEqual([expect.stringMatching(refusal)]);
    expect(said("info").map((meaning) => meaning.slice(0, 40))).toEqual([
      "None of the 12 nodes takes the pod. Each",
      "3 nodes: too little nvidia.com/gpu is le",
      "3 nodes: tainted a.b/c=gpu, and the pod ",
      "6 nodes: the same domain already holds a",
      "The scheduler then looked for pods of lo",
      "3 nodes: evicting pods would not help, a",
      "9 nodes: no pod there has a lower priori",
    ]);
  });

  test("a manifest that quotes such a message still runs", () => {
    expect(read(`# ${MESSAGE}\n${BASE}`).said("error")).toEqual([]);
  });
});
