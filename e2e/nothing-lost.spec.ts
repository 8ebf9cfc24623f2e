import { expect, test } from "./playground.ts";
import { deployment, scenario, settings, web } from "./scenarios.ts";

test.use({ reducedMotion: "reduce" });

const node = (name: string): object => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, resourceVersion: "1" },
  status: { allocatable: { cpu: 4, pods: 110 } },
});
const pod = (name: string): object => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name, resourceVersion: "1" },
  spec: { nodeName: "one", containers: [{ name: "app", image: "app" }] },
});
const list = (...items: object[]): string => JSON.stringify({ apiVersion: "v1", kind: "List", items });

test("what is opened over an imported cluster joins it, and the edits stay", async ({ playground, page }) => {
  await playground.open();
  await playground.drop("cluster.json", list(node("one"), node("two"), pod("old")));
  await expect(playground.pod("default/old")).toBeVisible();
  await playground.drop("pods.json", list(pod("new")));
  await expect(playground.pod("default/new")).toBeVisible();
  await expect(playground.pod("default/old")).toHaveCount(0);

  await playground.replaceText(deployment("typed", 1));
  await playground.drop("three.json", JSON.stringify(node("three")));
  await expect(playground.node("three")).toBeVisible();
  await playground.drop("four.yaml", "apiVersion: v1\nkind: Node\nmetadata: { name: four }\n");
  await expect(playground.node("four")).toBeVisible();
  await playground.drop("api.yaml", deployment("dropped", 1));
  await expect(playground.pod("default/dropped-0")).toBeVisible();
  await expect(playground.pod("default/typed-0")).toBeVisible();
  await expect(page.locator("[data-node]")).toHaveCount(4);

  await playground.drop("grid.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
  await expect(page.getByText("grid.png is not text")).toBeVisible();
  const secret = "apiVersion: v1\nkind: Secret\nmetadata: { name: s }\ndata: { a: Yg== }\n";
  await playground.drop("app.yaml", scenario(secret, deployment("typo", 1).replace("replicas", "replicsa")));
  await expect(await playground.panel("Problems")).toContainText("Did you mean replicas?");
  expect(await playground.text()).not.toContain("Secret");
});

test("a paste before the first run is taken", async ({ playground, page }) => {
  await page.addInitScript((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    addEventListener("DOMContentLoaded", () => dispatchEvent(new ClipboardEvent("paste", { clipboardData })));
  }, web(7));
  await playground.open();
  await expect(playground.headline).toContainText("7 placed");
});

test("undo outlasts a change of layout, and takes back a swap whole", async ({ playground, page }) => {
  await playground.open(web(2));
  await page.getByRole("button", { name: "Compare" }).click();
  await playground.replaceText(web(5));
  await expect(playground.headline).toContainText("5 placed");
  await page.getByRole("button", { name: /^Swap/ }).click();
  await expect(playground.headline).toContainText("2 placed");
  await page.setViewportSize({ width: 600, height: 720 });
  await expect(page.getByRole("separator", { name: /^Resize/ })).toHaveCount(0);
  await page.setViewportSize({ width: 1280, height: 720 });
  await playground.editor.click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.headline).toContainText("5 placed");
  await page.getByRole("button", { name: /^Swap/ }).click();
  await expect(playground.headline).toContainText("2 placed");
});

test("a double click removes one step, and a node's dialog leaves the steps' work alone", async ({
  playground,
  page,
}) => {
  const steps = "wait: 1m, wait: 2m, label: { node: n-1, labels: { disk: ssd } }";
  await playground.open(scenario(web(1), settings(`steps: [${steps}]`)));
  const panel = await playground.panel("Steps");
  await panel.getByRole("button", { name: "Remove step 1" }).dblclick({ delay: 120 });
  await expect(page.getByText(/^Removed the step/)).toHaveCount(1);

  await playground.node("n-1").click({ button: "right", position: { x: 8, y: 8 } });
  await page.getByRole("menuitem", { name: "Labels and taints…" }).click();
  await page.getByRole("button", { name: "Add a label" }).click();
  await page.keyboard.type("rack");
  await page.getByRole("radio", { name: /As a step/ }).check();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(panel.getByRole("button", { name: "Remove step 3" })).toBeVisible();
  const text = await playground.text();
  expect(text).toMatch(/wait: 2m.*disk: ssd.*rack/s);
  expect(text).not.toMatch(/wait: 1m|null/);
});

test("a lesson is as it was left, and so is the guess", async ({ playground, page }) => {
  const lesson = page.getByRole("region", { name: "Lesson" });
  const choose = async (name: RegExp): Promise<void> => {
    await page.getByRole("button", { name: "Lessons" }).click();
    await page.getByRole("menuitem", { name }).click();
    await expect(lesson.getByRole("heading")).toHaveText(name);
  };
  await playground.open();
  await choose(/^Packing/);
  await expect(lesson).toContainText("Click a node");
  await playground.node("node-4").press("Enter");
  await expect(lesson).toContainText("Right.");
  await choose(/^Quorum/);
  await choose(/^Packing/);
  await lesson.getByRole("button", { name: "Your turn" }).click();
  await lesson.getByRole("button", { name: "Apply a solution" }).click();
  await expect(lesson).toContainText("Goal met.");
  await lesson.getByRole("button", { name: "Back a stage" }).click();
  await expect(lesson).toContainText(/Right\. \S+ lands on node-4/);
});
