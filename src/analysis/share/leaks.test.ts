import { describe, expect, it } from "vitest";
import { lessons } from "../../lessons/index.ts";
import { readManifest } from "../../manifest/read.ts";
import { SCHEMAS } from "../../manifest/schema/kinds.ts";
import type { Schema } from "../../manifest/schema/schema.ts";
import { parseDocuments } from "../../manifest/text/documents.ts";
import { renderDocuments } from "../../manifest/text/render.ts";
import { isFields, valueAt, withValueAt } from "../../manifest/text/value.ts";
import { renameAll } from "../../manifest/writing/rename.ts";
import { withhold } from "../../manifest/writing/withhold.ts";
import type { Path } from "../../model/field.ts";
import { KINDS, type Kind, nameOfKind } from "../../model/kinds.ts";
import type { KubeObject } from "../../model/objects.ts";
import { finish } from "../../model/task.ts";
import { FIRST_VISIT } from "../../scenario/first-visit.ts";
import { load } from "../run/load.ts";
import { anonymize } from "./anonymize.ts";

const MARKERS = ["hunter2", "90210", "hunter2.kubernetes.io/hunter2", "node-role.kubernetes.io/hunter2"];
const MARKED = /hunter2|90210/;

const WORKLOAD = `apiVersion: apps/v1
kind: Deployment
metadata: { name: web, ownerReferences: [{ apiVersion: a.example/v1, kind: Shop, name: main }] }
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web, team: red } }
    spec:
      tolerations: [{ key: dedicated, value: red }]
      containers: [{ name: app, image: web, resources: { limits: { a.example/dongle: 1 } } }]
`;
const NODE = `apiVersion: v1
kind: Node
metadata: { name: one, labels: { rack: r } }
spec: { taints: [{ key: dedicated, value: red, effect: NoSchedule }] }
status: { allocatable: { cpu: 4, pods: 9, a.example/dongle: 2 }, conditions: [{ type: Ready, status: "True", reason: Fine }] }
`;
const SETTINGS =
  "apiVersion: affinity-playground/v1\nkind: Scenario\nspec: { title: Why, steps: [cordon: { node: one }] }\n";

function pathsIn(value: unknown, path: Path = []): Path[] {
  const children = typeof value === "object" && value !== null ? Object.keys(value) : [];
  const steps = children.map((key) => (Array.isArray(value) ? Number(key) : key));
  return [path, ...steps.flatMap((key) => pathsIn(valueAt(value, [key]), [...path, key]))];
}

/** Every field of the schema, with the marker wherever text may stand. */
function marked(schema: Schema, marker: string): unknown {
  switch (schema.type) {
    case "string":
      return schema.choices?.[0] ?? (schema.format?.test("x1") === false ? "hunter2" : marker);
    case "scalar":
      return "hunter2";
    case "list":
      return [marked(schema.items, marker)];
    case "dictionary":
      return { [marker]: marked(schema.values, marker) };
    case "struct":
      return Object.fromEntries([...schema.fields].map(([name, field]) => [name, marked(field, marker)]));
    case "kinds":
      return markedObject("Deployment", marker);
    case "open":
      return { [marker]: marker };
    default:
      return schema.type === "boolean" || 1;
  }
}

function markedObject(kind: Kind, marker: string): KubeObject {
  const identity = { apiVersion: KINDS[kind].apiVersion, kind: nameOfKind(kind) };
  return { ...(marked(SCHEMAS[kind], marker) as object), ...identity } as KubeObject;
}

describe("with names replaced", () => {
  it.each(Object.keys(KINDS) as Kind[])("no marker stays in any field of a %s", (kind) => {
    for (const marker of MARKERS) {
      const object = markedObject(kind, marker);
      expect(JSON.stringify(object)).toMatch(MARKED);
      expect(JSON.stringify(renameAll([object]).objects)).not.toMatch(MARKED);
    }
  });

  it("no marker stays, whichever key or value of a scenario it is planted in", () => {
    const objects = parseDocuments([WORKLOAD, NODE, SETTINGS].join("---\n")).documents.map(({ value }) => value);
    let shared = 0;
    for (const path of pathsIn(objects).filter(({ length }) => length > 1))
      for (const marker of MARKERS) {
        const value = valueAt(objects, path);
        const asKey = withValueAt(withValueAt(objects, path, undefined), [...path.slice(0, -1), marker], value);
        // Sizes and counts stay.
        for (const planted of [asKey, ...(typeof value === "number" ? [] : [withValueAt(objects, path, marker)])]) {
          const source = { text: renderDocuments(planted as object[]) };
          const renamed = finish(anonymize(finish(load(source)), source));
          if (renamed) shared++;
          expect(renamed?.text ?? "").not.toMatch(MARKED);
        }
      }
    expect(shared).toBeGreaterThan(60);
  }, 60_000);
});

describe("by default", () => {
  const outcomeOf = (text: string) => {
    const { simulation, manifest } = finish(load({ text }));
    const decisions = simulation?.outcome.decisions.map(({ pod, node }) => `${pod} ${node}`);
    return { decisions, unread: manifest.unread.map(({ key, may }) => [key, may]) };
  };
  const withEnv = (value: string) =>
    WORKLOAD.replace("image: web,", `image: web, env: [{ name: A, value: ${value} }],`);
  const applying = (text: string) =>
    renderDocuments([
      {
        apiVersion: "affinity-playground/v1",
        kind: "Scenario",
        spec: { steps: [{ apply: parseDocuments(text).documents[0]?.value }] },
      },
    ]);
  const PATCH = "apiVersion: apps/v1\nkind: Deployment\nmetadata: { name: web }\nspec:\n  replicas: 3\n";
  const DRAWN =
    "{ podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: kubernetes.io/hostname, labelSelector: { matchLabels: { app: db } } }, ] } }";

  it.each([
    ["env", [withEnv("hunter2"), NODE]],
    ["an annotation", [WORKLOAD.replace("name: web,", "name: web, annotations: { hunter2: hunter2 },"), NODE]],
    ["a line behind #", [`${WORKLOAD}      # password: hunter2\n`, NODE]],
    ["a document behind #", [WORKLOAD, "# data:\n#   key: hunter2\n", NODE]],
    ["a key written twice", [WORKLOAD.replace("image: web,", "image: hunter2, image: web,"), NODE]],
    ["a Secret", [WORKLOAD, "apiVersion: v1\nkind: Secret\nmetadata: { name: hunter2 }\ndata: { a: hunter2 }\n"]],
    [
      "an unknown kind",
      [WORKLOAD, "apiVersion: a.example/v1\nkind: Db\nmetadata: { name: db }\nspec: { a: hunter2 }\n"],
    ],
    ["words around a fence", [`The token is hunter2.\n\`\`\`yaml\n${WORKLOAD}\`\`\`\n`]],
    ["an apply step, which still rolls", [withEnv("hunter2"), NODE, applying(withEnv("hunter2-new"))]],
    ["an apply step that changes nothing", [withEnv("hunter2"), NODE, applying(withEnv("hunter2"))]],
    ["a fragment", [`containers: [{ name: a, args: [hunter2] }]\naffinity: ${DRAWN}\n`]],
    ["Helm values", ["replicaCount: 2\nauth: { hunter2: hunter2 }\nnodeSelector: { kubernetes.io/os: linux }\n"]],
    ["a patch", [WORKLOAD, NODE, `${PATCH}  template: { spec: { containers: [{ name: app, args: [hunter2] }] } }\n`]],
    ["a JSON patch", [WORKLOAD, NODE, "- { op: add, path: /spec/template/spec/hostname, value: hunter2 }\n"]],
    ["a kustomization", [WORKLOAD, "kind: Kustomization\nnamespace: shop\nsecretGenerator: [literals: [a=hunter2]]\n"]],
  ])("the marker in %s is left out, and the run is the same", (_, documents) => {
    const text = documents.join("---\n");
    const shared = withhold(text);
    expect(shared?.text).not.toMatch(MARKED);
    expect(outcomeOf(shared?.text ?? "")).toEqual(outcomeOf(text));
    expect(outcomeOf(text).decisions?.length).toBeGreaterThan(0);
  });

  it("no field that is not read gets through, wherever it stands", () => {
    const objects = parseDocuments([WORKLOAD, NODE].join("---\n")).documents.map(({ value }) => value);
    const imported = withValueAt(objects, [0, "metadata", "uid"], "1");
    const isLabels = (path: Path) => /labels|limits|allocatable/i.test(String(path.at(-1)));
    for (const path of pathsIn(imported).filter((each) => isFields(valueAt(imported, each)) && !isLabels(each))) {
      const text = renderDocuments(withValueAt(imported, [...path, "hunter2"], "hunter2") as object[]);
      const hasError = readManifest(text).diagnostics.some(({ severity }) => severity === "error");
      expect(withhold(text)?.text.match(MARKED)).toBe(hasError ? undefined : null);
    }
  });

  it("the example and the lessons go as they are written", () => {
    for (const text of [FIRST_VISIT, ...lessons.map((lesson) => lesson.text)])
      expect(withhold(text)).toEqual({ text, leftOut: [] });
  });
});
