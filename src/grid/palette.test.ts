import { expect, it } from "vitest";
import { nodesOf, timelineOf } from "./fixture.ts";
import { type Look, looksOf } from "./palette.ts";

function looksFor(...workloads: string[]): Look[] {
  return looksOf(
    timelineOf(
      nodesOf(1),
      workloads.map((name) => ({ name: `${name}-0` })),
    ),
  );
}

it("keeps a workload's look when others are added, removed or reordered", () => {
  const [web, db, cache] = looksFor("web", "db", "cache");
  expect(looksFor("cache", "queue", "web")).toEqual([cache, db, web]);
});

it("gives 56 workloads a look each, and the first seven a shape each", () => {
  const looks = looksFor(...Array.from({ length: 56 }, (_, at) => `app${at}`));
  expect(new Set(looks.map(({ colour, shape }) => colour + shape)).size).toBe(56);
  expect(new Set(looks.slice(0, 7).map(({ shape }) => shape)).size).toBe(7);
});
