import { expect, test } from "vitest";
import { inFiles } from "./diagnostics.ts";
import { joinFiles } from "./input.ts";

const input = joinFiles([
  { name: "unix", text: "a: 1\nb: 2\n" },
  { name: "empty", text: "" },
  { name: "windows", text: "c: 3\r\nd: 4" },
  { name: "last", text: "e: 5" },
]);

test.each([
  ["b: 2", "unix", 2],
  ["c: 3", "windows", 1],
  ["d: 4", "windows", 2],
  ["e: 5", "last", 1],
])("%s is found again in %s at line %i", (content, file, line) => {
  expect(input.locate(input.text.split(/\r?\n/).indexOf(content) + 1)).toEqual({ file, line });
});

test("a line that a message mentions is given its file too", () => {
  const diagnostic = { severity: "warning", code: "c", message: "Replaces line 7.", line: 9, column: 1 } as const;
  expect(inFiles([diagnostic], input)).toMatchObject([
    { file: "last", line: 1, message: "Replaces line 2 of windows." },
  ]);
});
