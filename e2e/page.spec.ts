import { expect, test } from "./playground.ts";
import { deployment, pool, QUORUM, scenario, settings, web } from "./scenarios.ts";

test("the first visit plays the Packing story and says why the sixth replica left", async ({ playground, page }) => {
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await playground.open();
  await expect(playground.headline).toContainText("12 placed, 0 pending. a-5 is the first to leave node-3.");
  await expect(playground.caption).toHaveText("a-5 lands on node-4 decision 6 of 10");
  await expect(playground.node("node-3").locator("[data-pod]")).toHaveCount(5);
  await expect(await playground.panel("Why")).toContainText(
    "node-4 (tied with node-1) beats node-3 by 22: spreading (built in) +160, free resources +38 and balance +24 outweigh pod affinity −200.",
  );
  await expect(playground.editor).toContainText("weight: 100");
  expect([...origins]).toEqual([new URL(page.url()).origin]);
});

test("a node's card has the scheduler's numbers, pins, and leads to the line", async ({ playground, page }) => {
  await playground.open();
  await expect(playground.caption).toContainText("a-5 lands");
  await playground.node("node-3").hover({ position: { x: 8, y: 8 } });
  const { card } = playground;
  await expect(card).toContainText("node-3 · 664 points · 22 behind node-4");
  await expect(card.getByRole("row", { name: /^Pod affinity/ }).getByRole("cell")).toHaveText([
    "1000",
    "100",
    "2",
    "200",
    "+200",
  ]);
  await expect(card.getByRole("row", { name: /^Spreading/ }).getByRole("cell")).toHaveText([
    "10",
    "20",
    "2",
    "40",
    "−160",
  ]);

  await playground.node("node-3").click({ position: { x: 8, y: 8 } });
  await card.getByRole("button", { name: "line 15" }).first().click();
  await expect(playground.editor.locator(".active-line-number")).toHaveText("15");
  await card.getByRole("button", { name: "Unpin" }).click();
  await page.mouse.move(0, 0);
  await expect(card).toHaveCount(0);

  await playground.node("node-2").focus();
  await expect(card).toContainText("node-2 · rejected");
});

test("an edit moves the pods, and broken text keeps the last picture", async ({ playground }) => {
  const on = (node: string): string =>
    scenario(deployment("web", 2, { spec: `nodeSelector: { kubernetes.io/hostname: ${node} }` }), pool(3));
  await playground.open(on("n-1"));
  await expect(playground.node("n-1").locator("[data-pod]")).toHaveCount(2);
  await playground.replaceText(on("n-3"));
  await expect(playground.node("n-3").locator("[data-pod]")).toHaveCount(2);

  await playground.replaceText("kind: Pod\nmetadata: [\n");
  await expect(playground.headline).toContainText("Stale");
  await expect(playground.node("n-3").locator("[data-pod]")).toHaveCount(2);
  await expect((await playground.panel("Problems")).getByRole("img", { name: "error" })).toBeVisible();
  await playground.replaceText(web(4));
  await expect(playground.headline).toContainText("4 placed, 0 pending.");
});

test("a Pending pod has its reasons, and any node says why not", async ({ playground }) => {
  await playground.open(QUORUM);
  await expect(playground.headline).toContainText("2 placed, 1 pending. db-2 fits on no node.");
  const why = await playground.panel("Why");
  await expect(why).toContainText("0/2 nodes are available: 2 node(s) didn't match pod anti-affinity rules.");
  await why.getByRole("button", { name: "n-2" }).first().click();
  const answer = why.getByRole("region", { name: "Why not n-2?" });
  await expect(answer).toContainText(/db-[01]/);
  await expect(answer.getByRole("button", { name: "line 12" }).first()).toBeVisible();
});

test("the timeline steps, scrubs and plays by keyboard", async ({ playground, page }) => {
  await playground.open(scenario(web(3), settings("steps: [{ cordon: { node: n-1 } }]")));
  const landed = page.locator("[data-node] [data-pod]");
  await expect(playground.caption).toContainText("n-1 is cordoned");
  await page.keyboard.press("Home");
  await expect(landed).toHaveCount(0);
  await page.keyboard.press("ArrowRight");
  await expect(playground.caption).toContainText("web-0 lands");
  await page.getByRole("slider", { name: "Timeline" }).press("ArrowRight");
  await expect(playground.caption).toContainText("decision 2 of 3");
  await expect(landed).toHaveCount(2);
  await page.keyboard.press("Space");
  await expect(playground.caption).toContainText("n-1 is cordoned");
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
});

test("the version menu edits the text, and undo works from anywhere", async ({ playground, page }) => {
  await playground.open(web(1));
  await expect(playground.editor).toContainText("NodePool");
  await page.getByRole("button", { name: "Kubernetes 1.34" }).click();
  await page.getByRole("menuitemradio", { name: /^Kubernetes 1\.36/ }).click();
  await expect(page.getByRole("button", { name: "Kubernetes 1.36" })).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.getByRole("button", { name: "Kubernetes 1.34" })).toBeVisible();
});

test("a pod that was already running is explained as if it were scheduled again", async ({ playground }) => {
  await playground.open(`apiVersion: v1
kind: Pod
metadata: { name: old }
spec:
  nodeName: node-1
  nodeSelector: { topology.kubernetes.io/zone: a }
  containers: [{ name: c }]
`);
  await playground.pod("default/old").click();
  const why = await playground.panel("Why");
  await expect(why).toContainText("old was already on node-1");
  await why.getByRole("button", { name: "node-2" }).click();
  await expect(why.getByRole("region", { name: "Why not node-2?" })).toContainText("zone");
});
