// @vitest-environment jsdom
import { create, select } from "d3";
import { expect, it } from "vitest";
import { explanationOf, nodesOf, replicas, timelineOf, viewOf } from "../fixture.ts";
import { sceneOf } from "../scene.ts";
import type { GridView } from "../view.ts";
import { createPicture } from "./picture.ts";

const ROOM = { width: 800, height: 320 };

function canvas(): { svg: SVGSVGElement; draw(view: GridView, top?: number): void } {
  const svg = document.body.appendChild(create("svg").node()!);
  const picture = createPicture(svg);
  const draw = (view: GridView, top = 0): void =>
    void picture.draw(sceneOf(view, ROOM), { top, bottom: top + ROOM.height, animate: false, menus: true });
  return { svg, draw };
}

function names(svg: Element, attribute: string): (string | null)[] {
  return [...svg.querySelectorAll(`[${attribute}]`)].map((element) => element.getAttribute(attribute));
}

it("draws the settled picture, which a browser can open", async () => {
  const nodes = nodesOf(6, {
    0: { ready: false },
    1: { unschedulable: true },
    2: { taints: [{ key: "dedicated", value: "db", effect: "PreferNoSchedule" }] },
  });
  const pods = [
    ...replicas("db", 3, (replica) => [2, 1][replica]),
    ...replicas("web", 3, (replica) => [0, 4, 4][replica]),
  ];
  const { svg, draw } = canvas();
  draw(
    viewOf(timelineOf(nodes, [...pods, { name: "web-3", node: 3, revision: 2 }]), {
      selectedPod: 6,
      explanation: explanationOf("web-3", [
        { kind: "taint", taint: { key: "gpu", effect: "NoSchedule" } },
        { kind: "cordoned" },
        364,
        686,
        664,
        686,
      ]),
      badges: new Map([["node-5", "web-1 has no budget"]]),
    }),
  );
  const sheets = ["../../ui/theme/tokens.css", "../grid.css"];
  select(svg)
    .attr("style", "background: var(--surface-sunken)")
    .insert("style", ":first-child")
    .text(sheets.map((sheet) => `@import "../${sheet}";`).join(" "));
  const markup = new XMLSerializer().serializeToString(svg).replace(/<g /g, "\n<g ");
  await expect(`<!-- biome-ignore-all lint/a11y: these rules are about HTML -->\n${markup}\n`).toMatchFileSnapshot(
    "snapshots/settled.svg",
  );
});

it("keeps a pod's element when an edit moves it to another node", () => {
  const { svg, draw } = canvas();
  draw(
    viewOf(
      timelineOf(
        nodesOf(2),
        replicas("web", 2, () => 0),
      ),
    ),
  );
  const pod = svg.querySelector('[data-pod="default/web-1"]');
  draw(
    viewOf(
      timelineOf(
        nodesOf(2),
        replicas("web", 2, (replica) => replica),
      ),
    ),
  );
  expect(svg.querySelector('[data-node="node-2"] [data-pod]')).toBe(pod);
});

it("keeps pods on their nodes across zooms", () => {
  const { svg, draw } = canvas();
  const timeline = timelineOf(
    nodesOf(2),
    replicas("web", 2, (replica) => replica),
  );
  for (const zoom of ["nodes", "pods", "heat", "groups", "nodes"] as const) draw(viewOf(timeline, { zoom }));
  expect(names(svg.querySelector('[data-node="node-2"]')!, "data-pod")).toEqual(["default/web-1"]);
});

it("draws only the cards in view, and only the heat map's nodes that stand out", () => {
  const timeline = timelineOf(nodesOf(3000), []);
  const { svg, draw } = canvas();
  draw(viewOf(timeline, { zoom: "nodes" }), 16_000);
  expect(names(svg, "data-node").length).toBeLessThan(80);
  expect(names(svg, "data-node")).not.toContain("node-1");
  const explanation = explanationOf(
    "web-0",
    timeline.nodes.map((_, node) => Number(node === 1234)),
  );
  draw(viewOf(timeline, { explanation, pinnedNode: "node-9" }));
  expect(names(svg, "data-node")).toEqual(["node-1", "node-1235", "node-9"]);
});

it("shows markup in names as text", () => {
  const name = "<img src=x>";
  const { svg, draw } = canvas();
  draw(
    viewOf(timelineOf(nodesOf(1, { 0: { name, labels: { rack: name } } }), [{ name, node: 0 }]), { groupBy: "rack" }),
  );
  expect(svg.querySelector("img")).toBeNull();
  expect(svg.querySelector("[data-node] .name")?.textContent).toBe(name);
});
