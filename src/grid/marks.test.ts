import { describe, expect, it } from "vitest";
import { frameAt } from "../model/frame.ts";
import { nodesOf, replicas, timelineOf, viewOf } from "./fixture.ts";
import type { Mark } from "./mark.ts";
import { marksOf, type Seats } from "./marks.ts";
import { sceneOf } from "./scene.ts";
import type { GridView } from "./view.ts";

function draw(view: GridView, seats: Seats = new Map()): ReturnType<typeof marksOf> {
  const scene = sceneOf(view, { width: 800, height: 300 });
  const nodes = scene.cells.filter((cell) => cell.kind === "node");
  return marksOf(scene, nodes, seats);
}

function statesOf(view: GridView): Record<string, string> {
  return Object.fromEntries(draw(view).marks.map(({ key, states }) => [key.slice("default/".length), states.join()]));
}

describe("pods", () => {
  it("wait in the queue, and then sit on their node or in the Pending tray", () => {
    const timeline = timelineOf(
      nodesOf(3),
      replicas("web", 3, (replica) => [2, undefined, 0][replica]),
    );
    const { marks } = draw(viewOf(timeline, { frame: frameAt(timeline, 2) }));
    expect(marks.map(({ text, place }) => `${text} ${place}`)).toEqual([
      "web-0 node/node-3",
      "web-1 pending",
      "web-2 queue",
    ]);
  });

  it("stay in their seats when an edit moves a neighbour", () => {
    const before = draw(
      viewOf(
        timelineOf(
          nodesOf(3),
          replicas("web", 4, () => 0),
        ),
      ),
    );
    const after = draw(
      viewOf(
        timelineOf(
          nodesOf(3),
          replicas("web", 4, (replica) => Number(replica === 1)),
        ),
      ),
      before.seats,
    );
    const isWhereItWas = ({ key, x, y }: Mark): boolean =>
      before.marks.some((mark) => mark.key === key && mark.x === x && mark.y === y);
    expect(after.marks.filter((mark) => !isWhereItWas(mark)).map(({ key }) => key)).toEqual(["default/web-1"]);
  });

  it("are stacked by workload on a crowded node, all but the selected one", () => {
    const timeline = timelineOf(nodesOf(6), [...replicas("web", 90, () => 0), ...replicas("db", 20, () => 0)]);
    const { marks } = draw(viewOf(timeline, { selectedPod: 3 }));
    expect(marks.map(({ description }) => description)).toEqual(["89 pods of web", "20 pods of db", "default/web-3"]);
  });

  it("are all accounted for when too mixed to stack, and all named at the closest zoom", () => {
    const timeline = timelineOf(
      nodesOf(6),
      Array.from({ length: 110 }, (_, at) => ({ name: `app${at}-0`, node: 0 })),
    );
    const { marks } = draw(viewOf(timeline, { selectedPod: 109 }));
    expect(marks[0]?.key).toBe("default/app109-0");
    expect(marks.at(-1)?.text).toBe(`+${110 - (marks.length - 1)}`);
    const closest = draw(viewOf(timeline, { zoom: "pods" })).marks;
    expect(closest.map(({ text }) => `default/${text}`)).toEqual(timeline.pods.name);
  });

  it("keep what they can of long names on a full node", () => {
    const names = ["dns-controller", "dns-autoscaler", "metrics", "dashboard"];
    const { marks } = draw(
      viewOf(
        timelineOf(
          nodesOf(6),
          names.map((name) => ({ name: `${name}-0`, node: 0 })),
        ),
      ),
    );
    expect(new Set(marks.map(({ text }) => text)).size).toBe(4);
  });

  it("look old only once a newer revision has arrived", () => {
    const timeline = timelineOf(nodesOf(2), [
      { name: "web-0", node: 0 },
      { name: "web-1", node: 1, revision: 2 },
    ]);
    expect(statesOf(viewOf(timeline, { frame: frameAt(timeline, 1) }))).toEqual({ "web-0": "", "web-1": "" });
    expect(statesOf(viewOf(timeline))).toEqual({ "web-0": "old", "web-1": "" });
  });

  it("show that they are unready, terminating, leaving, or later than the decision", () => {
    const timeline = timelineOf(
      nodesOf(2, { 1: { ready: false } }),
      replicas("web", 4, (replica) => Number(replica < 2)),
      [
        { kind: "terminating", pod: 0, node: 1, cause: "tainted", time: 0 },
        { kind: "removed", pod: 2, node: 0, cause: "preempted", time: 0 },
        { kind: "step", playedStep: 1, time: 0 },
      ],
    );
    expect(statesOf(viewOf(timeline, { frame: frameAt(timeline, 6), decision: 2 }))).toEqual({
      "web-0": "terminating",
      "web-1": "unready",
      "web-2": "leaving",
      "web-3": "later",
    });
    expect(statesOf(viewOf(timeline))).not.toHaveProperty("web-2");
  });

  it("are drawn once when a replacement of the same name is still to come", () => {
    const pods = [0, 1].map((node) => ({ name: "db-0", node }));
    const timeline = timelineOf(nodesOf(2), pods);
    expect(draw(viewOf(timeline, { frame: frameAt(timeline, 1) })).marks.map(({ place }) => place)).toEqual([
      "node/node-1",
    ]);
  });
});
