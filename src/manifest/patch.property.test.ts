import fc from "fast-check";
import { dump } from "js-yaml";
import { expect, it } from "vitest";
import type { Path } from "../model/field.ts";
import { applyEdits, type Change, patch } from "./patch.ts";
import { parseDocuments } from "./text/documents.ts";
import { isFields, valueAt, withValueAt } from "./text/value.ts";

const word = fc.constantFrom(
  "a",
  "no",
  "1.0",
  "",
  "x: y",
  "# z",
  "it's",
  'say "hi"',
  "a,b]",
  "two\nlines",
  "é",
  "0644",
  "- d",
);
const key = fc.constantFrom("a", "b", "c", "example.com/d", "on", "7", "constructor");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(word, fc.nat(100), fc.boolean()),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

const commented = (yaml: string): string => yaml.replace(/^(?!.*[|>]|\s*(two|lines)$)(.+)$/gm, "$2 # kept");
const LAYOUTS: ((document: object) => string)[] = [
  (document) => commented(dump(document, { noRefs: true })),
  (document) => dump(document, { noRefs: true, seqNoIndent: true }).replaceAll("\n", "\r\n"),
  (document) => dump(document, { noRefs: true, indent: 4 }).replace(/^(?=.)/gm, "   "),
  (document) => dump(document, { noRefs: true, flowLevel: 2 }).trimEnd(),
  (document) => JSON.stringify(document),
  (document) => JSON.stringify(document, null, "\t"),
  (document) =>
    `---\n${JSON.stringify(document, null, 2)
      .replace(/([^[{,])\n/g, "$1,\n")
      .replace(/"(kind|spec)"/g, "$1")}`,
];

function pathsIn(root: unknown, path: Path): Path[] {
  const node = valueAt(root, path);
  const keys = Array.isArray(node) ? [...node.keys()] : Object.keys(isFields(node) ? node : {});
  return [path, ...keys.flatMap((each) => pathsIn(root, [...path, each]))];
}

function changeTo(object: unknown, [pick, op, fresh, name]: [number, number, unknown, string]): [Change, unknown] {
  const paths = pathsIn(object, ["spec"]);
  const path = paths[pick % paths.length]!;
  const node = valueAt(object, path);
  const field = { object: "Scenario", path };
  if (op === 0 && path.length > 1) return [{ op: "remove", field }, withValueAt(object, path, undefined)];
  if (op === 1 && Array.isArray(node))
    return [{ op: "append", field, value: fresh }, withValueAt(object, [...path, node.length], fresh)];
  const to = op === 1 && isFields(node) ? [...path, name, "z"] : path;
  return [{ op: "set", field: { ...field, path: to }, value: fresh }, withValueAt(object, to, fresh)];
}

const seeded = { seed: 4, numRuns: 400 };
const layout = fc.constantFrom(...LAYOUTS);
const scenarioOf = (spec: unknown): object => ({ apiVersion: "affinity-playground/v1", spec, kind: "Scenario" });

it("rereads as the changed object, in every layout", () => {
  const edit = fc.tuple(fc.nat(), fc.nat(2), value, key);
  const property = fc.property(
    value,
    layout,
    fc.boolean(),
    fc.array(edit, { minLength: 1, maxLength: 4 }),
    (spec, write, listed, edits) => {
      let expected: unknown = scenarioOf(spec);
      const wrap = (object: unknown): object => (listed ? { kind: "List", items: [object] } : (object as object));
      const text = write(wrap(expected));
      const changes = edits.map((each) => {
        const [change, next] = changeTo(expected, each);
        expected = next;
        return change;
      });
      const result = patch(text, changes);
      const [before, after] = [text, applyEdits(text, "edits" in result ? result.edits : [])].map(parseDocuments);
      expect(after?.documents).toEqual([
        expect.objectContaining({ value: wrap(expected), isJson: before?.documents[0]?.isJson }),
      ]);
    },
  );
  fc.assert(property, seeded);
});

it("changes no character but those of the number that it sets", () => {
  const property = fc.property(value, layout, fc.nat(), fc.nat(100), (spec, write, pick, number) => {
    const paths = pathsIn(scenarioOf(spec), ["spec"]);
    const path = paths[pick % paths.length]!;
    const text = write(withValueAt(scenarioOf(spec), path, 123456) as object);
    const result = patch(text, [{ op: "set", field: { object: "Scenario", path }, value: number }]);
    expect(applyEdits(text, "edits" in result ? result.edits : [])).toBe(text.replace("123456", String(number)));
  });
  fc.assert(property, seeded);
});
