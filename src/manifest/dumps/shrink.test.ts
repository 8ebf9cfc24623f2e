import { dump as toYaml } from "js-yaml";
import { describe, expect, it } from "vitest";
import { simulate } from "../../api/index.ts";
import { shrinkDump } from "./shrink.ts";

const marks = { uid: "0b1c", creationTimestamp: "2025-06-01T08:00:00Z", managedFields: [{ manager: "BULK" }] };
const node = (name: string) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, ...marks },
  status: { allocatable: { cpu: "2", memory: "4Gi", pods: "110" } },
});
const pod = (name: string, nodeName: string, more = {}) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name, namespace: "shop", ...marks },
  spec: {
    nodeName,
    containers: [{ name: "app", env: [{ name: "KEY", value: "BULK é}\n{" }], resources: { requests: { cpu: "1" } } }],
    ...more,
  },
});
const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "key", ...marks }, data: { key: "BULK" } };
const ITEMS = [node("n-1"), node("n-2"), pod("a", "n-1"), pod("b", "n-1"), secret];
const listOf = (items: object[]) => ({ apiVersion: "v1", items, kind: "List", metadata: { resourceVersion: "" } });
const asJson = (value: object) => `${JSON.stringify(value, null, 4)}\n`;
const asYaml = (value: object) => toYaml(value, { seqNoIndent: true, noRefs: true });
const typedList = (kind: string) => ({
  kind: `${kind}List`,
  apiVersion: "v1",
  items: ITEMS.filter((item) => item.kind === kind).map(({ kind: _, apiVersion: __, ...rest }) => rest),
});
const WEB =
  "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers: [{name: web, resources: {requests: {cpu: 1}}}]\n";
const LOGS =
  '==== START logs for container app of pod shop/a ====\n{"level": "BULK"\n---\n==== END logs for container app of pod shop/a ====\n';

async function* piecesOf(text: string, size: number) {
  for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
}

const FORMS = {
  JSON: `${asJson(listOf(ITEMS))}---\n${WEB}`,
  "JSON with YAML straight after it": asJson(listOf(ITEMS)) + WEB,
  "compact JSON": `${WEB}---\n${JSON.stringify(listOf(ITEMS))}`,
  "JSON with CRLF": `${asJson(listOf(ITEMS))}---\n${WEB}`.replaceAll("\n", "\r\n"),
  YAML: `${asYaml(listOf(ITEMS))}---\n${WEB}`,
  "cluster-info dump": `${asJson(typedList("Node"))}${LOGS}${asJson(typedList("Pod"))}${LOGS}---\n${WEB}`,
};

describe("a dump that is read in pieces", () => {
  it.each(Object.entries(FORMS))("runs as the whole does, wherever it is cut: %s", async (_name, whole) => {
    const { pods, nodes } = simulate(whole);
    expect(pods.find(({ pod }) => pod === "default/web")?.node).toBe("n-2");
    for (const size of [1, 7, 100, 333, whole.length]) {
      const { text } = await shrinkDump(piecesOf(whole, size));
      expect(text).not.toContain("BULK");
      expect(simulate(text)).toMatchObject({ pods, nodes });
    }
  });

  it.each([asJson, asYaml])("reports a bad object at its first line, and a manifest at its own", async (print) => {
    const bad = pod("bad", "n-1", { priority: "high" });
    const whole = `${print(listOf([...ITEMS, bad]))}---\n${WEB}  nodeSelector: 3\n`;
    const { text, lineBefore } = await shrinkDump(piecesOf(whole, 200));
    const errors = simulate(text).diagnostics.filter(({ severity }) => severity === "error");
    const [object, field] = errors.map(({ line }) => whole.split("\n").slice(lineBefore(line) - 1));
    expect(object?.slice(0, 5).join()).toMatch(/^(?: +\{|- apiVersion).*name"?: "?bad/);
    expect(field?.[0]).toBe("  nodeSelector: 3");
  });

  it("stops reading once what is kept passes the limit", async () => {
    async function* endless() {
      yield '{"apiVersion": "v1", "items": [';
      for (;;) yield `${JSON.stringify(node("n"))},`;
    }
    await expect(shrinkDump(endless(), 5000)).rejects.toThrow("Leave out finished pods");
  });

  it("says that a file is cut short", async () => {
    const whole = asJson(listOf(ITEMS));
    for (let length = 1400; length < 1600; length++)
      await expect(shrinkDump(piecesOf(whole.slice(0, length), 100))).rejects.toThrow("Is the file cut short?");
  });
});
