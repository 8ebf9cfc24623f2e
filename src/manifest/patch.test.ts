import { describe, expect, it } from "vitest";
import type { Path } from "../model/field.ts";
import { PREFERRED, REQUIRED } from "../model/well-known.ts";
import { applyEdits, type Change, patch } from "./patch.ts";
import { readManifest } from "./read.ts";
import { valueAt } from "./text/value.ts";

function patched(text: string, changes: Change[], dump?: string): string {
  const result = patch(text, changes, { dump });
  if ("refusal" in result) throw new Error(result.refusal);
  return applyEdits(text, result.edits);
}

const set = (object: string, path: Path, value: unknown): Change => ({ op: "set", field: { object, path }, value });
const remove = (object: string, ...path: Path): Change => ({ op: "remove", field: { object, path } });

const POOL = "apiVersion: affinity-playground/v1\nkind: NodePool\nmetadata: { name: a }\n";
const ANTI = ["spec", "template", "spec", "affinity", "podAntiAffinity"];
const SHOP = "Deployment/default/shop";
const FRAGMENT = `affinity:
  podAntiAffinity:
    ${REQUIRED}:
    - labelSelector: # our own pods
        matchLabels: {app: shop}
      topologyKey: kubernetes.io/hostname # one a node
`;

describe("patch", () => {
  it("replaces only the value", () => {
    expect(patched(`${POOL}spec:\r\n  count:   3 # three\r\n`, [set("NodePool/a", ["spec", "count"], 12)])).toBe(
      `${POOL}spec:\r\n  count:   12 # three\r\n`,
    );
  });

  it("makes missing parents, and quotes what YAML would misread", () => {
    expect(patched(POOL, [set("NodePool/a", ["spec", "node", "labels", "spot"], "no")])).toBe(
      `${POOL}spec:\n  node:\n    labels: { spot: "no" }\n`,
    );
  });

  it("keeps JSON valid and indented, also when it adds an object", () => {
    const pool = { apiVersion: "affinity-playground/v1", kind: "NodePool", metadata: { name: "a" } };
    const list = (...items: object[]): string => JSON.stringify({ kind: "List", items }, null, 4);
    const changes = [set("NodePool/a", ["spec", "zones"], ["x"]), set("Scenario", ["spec", "seed"], 2)];
    expect(patched(list(pool), changes)).toBe(
      list({ ...pool, spec: { zones: ["x"] } }, { apiVersion: pool.apiVersion, kind: "Scenario", spec: { seed: 2 } }),
    );
  });

  it("makes the scheduler's configuration, lists and all", () => {
    const field = { object: "KubeSchedulerConfiguration", path: ["profiles", 0, "plugins", "score", "enabled"] };
    const text = patched(POOL, [{ op: "append", field, value: { name: "NodeAffinity", weight: 5 } }]);
    expect(valueAt(readManifest(text).objects[1], field.path)).toEqual([{ name: "NodeAffinity", weight: 5 }]);
  });

  it("moves a term with its comments", () => {
    const text = patched(FRAGMENT, [
      { op: "append", field: { object: SHOP, path: [...ANTI, PREFERRED] }, value: { weight: 100 } },
      {
        op: "move",
        field: { object: SHOP, path: [...ANTI, REQUIRED, 0] },
        to: [...ANTI, PREFERRED, 0, "podAffinityTerm"],
      },
      remove(SHOP, ...ANTI, REQUIRED),
    ]);
    expect(text).toBe(`affinity:
  podAntiAffinity:
    ${PREFERRED}:
    - weight: 100
      podAffinityTerm:
        labelSelector: # our own pods
          matchLabels: {app: shop}
        topologyKey: kubernetes.io/hostname # one a node
`);
  });

  it.each([
    ["\n  - wait: 1m\n  - wait: 2m # two\n", "\n  - wait: 2m # two\n  - wait: 1m\n"],
    [" [{ wait: 1m }, { wait: 2m }]\n", " [{ wait: 2m }, { wait: 1m }]\n"],
  ])("reorders a list: %j", (before, after) => {
    const head = "apiVersion: affinity-playground/v1\nkind: Scenario\nspec:\n  steps:";
    const field = { object: "Scenario", path: ["spec", "steps", 1] };
    expect(patched(head + before, [{ op: "move", field, to: ["spec", "steps", 0] }])).toBe(head + after);
  });

  it("writes the Deployment out around a fragment when a change lies outside it", () => {
    const text = patched(FRAGMENT, [set(SHOP, ["spec", "replicas"], 5)]);
    const [before, after] = [FRAGMENT, text].map((each) => readManifest(each).objects[1]);
    expect(after).toEqual({ ...before, spec: { ...(valueAt(before, ["spec"]) as object), replicas: 5 } });
    expect(text).toContain("topologyKey: kubernetes.io/hostname # one a node\n");
    expect(text).toMatch(/^apiVersion: apps\/v1\n/);
  });

  it("keeps a fragment's name and labels when the term that gave them goes", () => {
    const { objects } = readManifest(patched(FRAGMENT, [remove(SHOP, ...ANTI)]));
    expect(objects[1]).toMatchObject({
      metadata: { name: "shop" },
      spec: { selector: { matchLabels: { app: "shop" } } },
    });
  });

  const json = `{"podAntiAffinity": {"${PREFERRED}": [{"weight": 10, "podAffinityTerm": {"topologyKey": "a"}}]}}`;
  it.each([`>\n  ${json}`, `'${json}'`, JSON.stringify(json)])("edits inside the old annotation: %s", (value) => {
    const text = `scheduler.alpha.kubernetes.io/affinity: ${value}\n`;
    expect(patched(text, [set("Deployment/default/app", [...ANTI, PREFERRED, 0, "weight"], 75)])).toBe(
      text.replace("10", "75"),
    );
    const path = [...ANTI, PREFERRED, 0, "podAffinityTerm", "topologyKey"];
    expect(valueAt(readManifest(patched(text, [set("Deployment/default/app", path, "b")])).objects[1], path)).toBe("b");
  });

  it("writes the assumed nodes down before it changes them or adds to them", () => {
    expect(readManifest(patched("", [set("NodePool/node", ["spec", "count"], 2)])).objects).toMatchObject([
      { spec: { count: 2, zones: ["a", "b", "c"] } },
    ]);
    const added = patched("", [{ op: "add", object: { apiVersion: "v1", kind: "Node", metadata: { name: "big" } } }]);
    expect(readManifest(added).objects.map(({ kind }) => kind)).toEqual(["NodePool", "Node"]);
  });

  it("overrides and deletes imported objects in the text", () => {
    const node = (name: string): object => ({ apiVersion: "v1", kind: "Node", metadata: { name } });
    const dump = JSON.stringify({ kind: "List", items: ["a", "b", "c"].map(node) });
    const text = patched("", [set("Node/b", ["spec", "unschedulable"], true), remove("Node/a")], dump);
    expect(readManifest(text, { dump }).objects).toMatchObject([
      { ...node("b"), spec: { unschedulable: true } },
      node("c"),
    ]);
  });

  it("removes a document with its separator", () => {
    const other = POOL.replace("name: a", "name: b");
    expect(patched(`${POOL}---\n${other}`, [remove("NodePool/a")])).toBe(other);
    expect(patched(`${POOL}---\n${other}`, [remove("NodePool/b")])).toBe(POOL);
  });

  const shared = `${POOL}spec:\n  node:\n    labels: &ours\n      pool: a\n  selector: *ours\n`;
  it("changes an alias at its anchor, and says so", () => {
    const result = patch(shared, [set("NodePool/a", ["spec", "selector", "pool"], "b")]);
    expect(result).toMatchObject({ edits: [{ insert: "b" }], note: expect.stringContaining("*ours") });
  });

  it("refuses to take an anchor from under its alias, or to touch broken text", () => {
    expect(patch(shared, [remove("NodePool/a", "spec", "node")])).toEqual({
      refusal: expect.stringContaining("&ours"),
    });
    expect(patch("a: [", [set("Scenario", ["spec", "seed"], 1)])).toEqual({
      refusal: expect.stringContaining("syntax"),
    });
  });
});
