import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, it } from "vitest";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import { applyEdits } from "../patch.ts";
import { readManifest } from "../read.ts";

/** No value is written twice or is a default, so none can go unnoticed. */
const LINES = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: 11
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 12
  selector:
    matchLabels:
      app: till
  template:
    metadata:
      labels:
        app: till
    spec:
      containers:
      - name: main
        image: "example.com/till"
        resources:
          requests:
            cpu: 130m
            memory: 140Mi
          limits:
            memory: 150Mi
      topologySpreadConstraints:
      - maxSkew: 16
        labelSelector:
          matchLabels:
            tier: front
        topologyKey: example.com/rack
        whenUnsatisfiable: DoNotSchedule
        minDomains: 17
      affinity:
        podAntiAffinity:
          ${REQUIRED}:
          - labelSelector:
              matchExpressions:
              - key: team
                operator: In
                values: [red, blue]
            topologyKey: example.com/row
          ${PREFERRED}:
          - weight: 18
            podAffinityTerm:
              topologyKey: example.com/hall
        nodeAffinity:
          ${PREFERRED}:
          - weight: 19
            preference:
              matchExpressions:
              - { key: disk, operator: NotIn, values: [slow] }`.split("\n");

const SWAPS = [
  ["RollingUpdate", "Recreate"],
  ["DoNotSchedule", "ScheduleAnyway"],
  [/: (Not)?In/, ": Exists"],
  [PREFERRED, REQUIRED],
  [REQUIRED, PREFERRED],
] as const;

const MUTATIONS: ((line: string) => string)[] = [
  ...[1, 2, 4].map((by) => (line: string) => " ".repeat(by) + line),
  ...[1, 2, 4, 6].map((by) => (line: string) => line.replace(new RegExp(`^ {${by}}`), "")),
  () => "",
  (line) => line.replace(": ", ":"),
  (line) => line.replace(":", ""),
  (line) => line.replace(": ", ': "'),
  (line) => line.replace("- ", "  "),
  (line) => line.replace(/ {2}(?=\w)/, "- "),
  (line) => line.replace(/\w:/, ":"),
  (line) => line.replace(/\w+:/, "novelty:"),
  (line) => SWAPS.reduce((each, [from, to]) => (each === line ? each.replace(from, to) : each), line),
];

function valuesIn(text: string): string[] {
  return [...text.matchAll(/(?<=: "?|\[|, )[\w./]+\b(?![:\w./])/g)].map(([value]) => value);
}

/** A fix may correct the one value that it marks, if its title gives the new one. */
function checkFixes(lines: readonly string[]): number {
  const text = lines.join("\n");
  const fixes = readManifest(text).diagnostics.flatMap(({ fix }) => fix ?? []);
  for (const { title, edits } of fixes) {
    const mended = applyEdits(text, edits);
    const gone = valuesIn(text).filter((value) => !mended.includes(value));
    const isCorrection = gone.length === 1 && valuesIn(mended).some((value) => title.endsWith(` ${value}`));
    expect(isCorrection && title.startsWith("Write") ? [] : gone, `${title}\n${text}`).toEqual([]);
  }
  return fixes.length;
}

it("no fix discards a value, after any one slip", () => {
  const mutated = LINES.flatMap((line, index) => MUTATIONS.map((mutate) => LINES.with(index, mutate(line))));
  expect(mutated.reduce((sum, lines) => sum + checkFixes(lines), 0)).toBeGreaterThan(400);
}, 60_000);

it("nor after several", () => {
  const slip = fc.tuple(fc.nat(LINES.length - 1), fc.constantFrom(...MUTATIONS));
  fc.assert(
    fc.property(fc.array(slip, { minLength: 2, maxLength: 3 }), (slips) => {
      checkFixes(slips.reduce((lines, [index, mutate]) => lines.with(index, mutate(lines[index]!)), LINES));
    }),
    { seed: 1, numRuns: 300 },
  );
}, 60_000);

it.each(["topologyKey: example.com/rack", "whenUnsatisfiable: DoNotSchedule", "topologyKey: example.com/row"])(
  "at any depth, the fixes bring %s back to its place",
  (field) => {
    const index = LINES.findIndex((line) => line.endsWith(field));
    const meant = readManifest(LINES.join("\n")).objects;
    for (let indent = 2; indent <= 16; indent++) {
      let text = LINES.with(index, " ".repeat(indent) + field).join("\n");
      for (let round = 0; round < 3; round++)
        text = applyEdits(text, readManifest(text).diagnostics.find(({ fix }) => fix)?.fix?.edits ?? []);
      expect(isDeepStrictEqual(readManifest(text).objects, meant), `at ${indent}:\n${text}`).toBe(true);
    }
  },
);
