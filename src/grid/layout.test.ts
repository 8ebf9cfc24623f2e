import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { frameAt } from "../model/frame.ts";
import type { TimelineEvent } from "../model/timeline.ts";
import { nodesOf, replicas, timelineOf, viewOf } from "./fixture.ts";
import { type Box, contains } from "./geometry.ts";
import { type Scene, sceneOf } from "./scene.ts";
import { ZOOMS } from "./view.ts";

const DESK = { width: 800, height: 300 };
const PHONE = { width: 390, height: 300 };
/** A run in which nothing happens has no trays. */
const ONE_POD = replicas("web", 1, () => 0);

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function places({ cells }: Scene): Record<string, string> {
  return Object.fromEntries(cells.map(({ key, x, y }) => [key, `${x},${y}`]));
}

describe("the layout", () => {
  it.each([3, 5, 6])("fits %i nodes without scrolling, on a desk and on a phone", (count) => {
    for (const room of [DESK, PHONE]) {
      const scene = sceneOf(viewOf(timelineOf(nodesOf(count), ONE_POD)), room);
      expect(scene.height).toBeLessThanOrEqual(room.height);
      expect(scene.panels.map(({ y }) => y)).toEqual([41, 41, 41]);
    }
  });

  it("keeps three zones side by side in a tall room", () => {
    const { panels } = sceneOf(viewOf(timelineOf(nodesOf(3), ONE_POD)), { width: 900, height: 440 });
    expect(panels.map(({ y }) => y)).toEqual([41, 41, 41]);
  });

  it("gives six nodes all the room there is", () => {
    const { layout, height } = sceneOf(viewOf(timelineOf(nodesOf(6), ONE_POD)), DESK);
    expect(layout.cell).toEqual({ width: 246, height: 109 });
    expect(height).toBeGreaterThan(DESK.height - 4);
  });

  it("shows 5,000 nodes at once, as a heat map", () => {
    const scene = sceneOf(viewOf(timelineOf(nodesOf(5000), [])), DESK);
    expect(scene.zoom).toBe("heat");
    expect(scene.cells).toHaveLength(5000);
    expect(scene.height).toBeLessThanOrEqual(DESK.height);
  });

  it("keeps every cell inside its group and the width, and clear of the others", () => {
    const racks = fc.array(fc.nat(7), { maxLength: 50 });
    const room = fc.record({ width: fc.integer({ min: 300, max: 1600 }), height: fc.integer({ min: 0, max: 900 }) });
    const property = fc.property(racks, room, fc.constantFrom(...ZOOMS), (racks, room, zoom) => {
      const nodes = nodesOf(racks.length).map((node, at) => ({ ...node, labels: { rack: `r${racks[at]}` } }));
      const { cells, panels } = sceneOf(viewOf(timelineOf(nodes, []), { groupBy: "rack", zoom }), room);
      expect(cells).toHaveLength(zoom === "groups" ? new Set(racks).size : racks.length);
      for (const cell of cells) {
        const corner = { x: cell.x + cell.width, y: cell.y + cell.height };
        expect(corner.x).toBeLessThanOrEqual(room.width);
        expect(cells.filter((other) => overlap(cell, other))).toHaveLength(1);
        if (cell.kind === "node")
          expect(panels.find((panel) => contains(panel, corner))?.group.value).toBe(cell.node.labels.rack);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it("moves no node when others come and go, and puts a ghost where the next will be", () => {
    const timeline = timelineOf(
      nodesOf(5),
      replicas("web", 1, () => 0),
      [
        { kind: "node-added", node: 4, time: 10 },
        { kind: "node-removed", node: 1, time: 600 },
      ],
    );
    const ghosts = [{ id: "next", pool: "general", zone: "b", fits: true, text: "" }];
    const before = places(sceneOf(viewOf(timeline, { frame: frameAt(timeline, 1), ghosts }), DESK));
    const { "ghost/next": added, "node/node-2": removed, ...others } = before;
    expect(places(sceneOf(viewOf(timeline), DESK))).toEqual({ ...others, "node/node-5": added, "removed/1": removed });
  });

  it("gives an upgrade's new nodes the places of those that they replace", () => {
    const swaps = [0, 1, 2].flatMap((old): TimelineEvent[] => [
      { kind: "node-added", node: old + 3, time: 0 },
      { kind: "node-removed", node: old, time: 0 },
    ]);
    const timeline = timelineOf(nodesOf(6), ONE_POD, swaps);
    const upgrade = { pool: "node", nodes: 3, replaced: 3, forced: [], workloads: [] };
    timeline.playedSteps.push({ ...timeline.playedSteps[0]!, start: 1, end: 7, upgrade });
    const at = (position: number): Scene =>
      sceneOf(viewOf(timeline, { frame: frameAt(timeline, position), groupBy: null }), DESK);
    const numbers = (position: number): string =>
      at(position)
        .cells.map(({ key }) => key.at(-1))
        .join("");
    expect([1, 2, 3, 4, 7].map(numbers)).toEqual(["123", "1234", "423", "4235", "456"]);
    expect(Object.values(places(at(7)))).toEqual(Object.values(places(at(1))));
    expect(at(3).layout.cell).toEqual(at(2).layout.cell);
  });
});

describe("grouping", () => {
  const racks = [{ rack: "r10" }, {}, { rack: "r2" }];
  const timeline = timelineOf(
    nodesOf(3).map((node, at) => ({ ...node, labels: { ...node.labels, ...racks[at] } })),
    [],
  );
  const titles = (groupBy?: string | null): string[] =>
    sceneOf(viewOf(timeline, { groupBy }), DESK).panels.map(({ group }) => group.title);

  it("sorts values naturally, with unlabelled nodes last", () => {
    expect(titles("rack")).toEqual(["rack r2", "rack r10", "no rack"]);
  });

  it.each([undefined, "gone", "constructor"])("falls back to the zone for %s", (label) => {
    expect(titles(label)).toEqual(["zone a", "zone b", "zone c"]);
  });

  it("does not repeat a label that its value begins with", () => {
    const nodes = nodesOf(1, { 0: { labels: { rack: "rack-7" } } });
    expect(sceneOf(viewOf(timelineOf(nodes, []), { groupBy: "rack" }), DESK).panels[0]?.group.title).toBe("rack-7");
  });

  it("can be turned off", () => {
    expect(titles(null)).toEqual([]);
  });
});
