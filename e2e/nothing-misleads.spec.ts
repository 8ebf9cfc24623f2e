import { readFileSync } from "node:fs";
import { expect, test } from "./playground.ts";
import { deployment, pool, QUORUM, scenario, settings, web } from "./scenarios.ts";

test.use({ reducedMotion: "reduce" });

test("a slip is named at its line, its fix says what it does, and line links follow the edit", async ({
  playground,
  page,
}) => {
  await playground.open(QUORUM);
  const why = await playground.panel("Why");
  await expect(why.getByRole("button", { name: "line 12" }).first()).toBeVisible();
  await playground.replaceText(`# One\n# Two\n${QUORUM.replace("replicas: 3", "replicas:3")}`);
  await expect(playground.headline).toContainText(/replicas needs a space after its colon.*line 7/);
  await expect(why.getByRole("button", { name: "line 14" }).first()).toBeVisible();
  await playground.headline.getByText("Add the space").click();
  await expect(playground.headline).toContainText("2 placed");

  await playground.replaceText(web(2).replace("{ requests: { cpu: 100m } }", "{ cpu: 1, memory: 1Gi }"));
  await page.getByText("Move cpu and memory under requests").first().click();
  await expect(playground.headline).toContainText("2 placed");
  expect(await playground.text()).toMatch(/requests: \{ cpu: 1, memory: 1Gi \}/);
});

test("what is said of a pod holds for the moment on screen, and namesakes are told apart", async ({
  playground,
  page,
}) => {
  const listed = `apiVersion: v1
kind: Pod
metadata: { name: b }
spec: { nodeName: n-1, containers: [{ name: app, resources: { requests: { cpu: 1 } } }] }
`;
  const twin = deployment("web", 1).replace("name: web }", "name: web, namespace: shop }");
  await playground.open(scenario(listed, deployment("web", 1, { cpu: "3500m" }), twin, pool(2)));
  await expect(playground.caption).toContainText("shop/web-0 lands");
  await playground.pod("default/b").click();
  await expect(await playground.panel("Why")).toContainText(/If scheduled again.*Insufficient cpu/s);

  await page.keyboard.press("Home");
  await page.getByRole("button", { name: "Find a node or pod" }).click();
  await page.getByRole("search").locator("input").fill("web-0");
  await expect(page.getByRole("search")).toContainText("2 pods");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("search")).toContainText("2 of 2: shop/web-0");

  await page.getByRole("button", { name: "Step back" }).click();
  await playground.replaceText(web(6));
  await expect(playground.caption).toContainText("decision 6 of 6");
});

test("completion at a document's end offers its fields, and a snippet its own label", async ({ playground, page }) => {
  const first = deployment("api", 1);
  await playground.open(scenario(deployment("web", 1), first, pool(2)));
  await playground.editor.getByText("containers").last().click();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
  await page.keyboard.insertText("affinity:");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+Space");
  await expect(page.getByRole("option", { name: /^podAntiAffinity/ })).toHaveCount(1);
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Home");
  await page.keyboard.press("Shift+End");
  await page.keyboard.insertText("topologySpreadConstraints:");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+Space");
  await page.getByRole("option", { name: /^spread constraint/ }).click();
  await page.keyboard.press("Escape");
  expect(await playground.text()).toMatch(/matchLabels:\s+app: api\n/);
});

test("a knob's end runs, an emptied zone recovers, and a removal that a step undoes says so", async ({
  playground,
  page,
}) => {
  const nodes = pool(2, "min: 0, max: 4, zones: [a, b]");
  await playground.open(scenario(deployment("web", 2), nodes, settings("steps: [fail: { zone: b }]")));
  await page.getByRole("slider", { name: /nodes at first/ }).press("Home");
  const steps = await playground.panel("Steps");
  const add = async (name: string): Promise<void> => {
    await steps.getByRole("button", { name: "Add a step" }).click();
    await page.getByRole("menuitem", { name }).click();
    await page.getByRole("button", { name: "Add the step" }).click();
  };
  await add("Wait…");
  await expect(playground.node("n-2")).toHaveCount(0);
  await add("Recover a zone…");
  await expect(steps).toContainText("No node comes back");

  await add("Apply a changed copy…");
  await expect(steps.getByRole("button", { name: "Remove step 4" })).toBeVisible();
  await page.locator("[data-node] [data-pod]").first().click({ button: "right" });
  await page.getByRole("menuitem", { name: "Remove the Deployment web" }).click();
  await expect(page.getByText("step 4 applies it")).toBeVisible();
});

test("an embed without a timeline shows the finished run", async ({ playground, page }) => {
  await playground.open(web(4));
  await page.getByRole("button", { name: "Step back" }).click();
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByText("Link copied.")).toBeVisible();
  await page.goto((await page.evaluate(() => navigator.clipboard.readText())).replace("#", "?embed=#"));
  await expect(page.locator("[data-node] [data-pod]")).toHaveCount(4);
});

test("an exported comparison has both sides, and is valid XML whatever the title", async ({ playground, page }) => {
  await playground.open(scenario(web(2), settings('title: "\\e[31mRed\\0"')));
  await page.getByRole("button", { name: "Compare" }).click();
  await expect(page.getByRole("heading", { name: "Before" })).toBeVisible();
  await page.getByRole("button", { name: "Export" }).click();
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Grid as SVG").click()]);
  const words = await page.evaluate(
    (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent,
    readFileSync(await file.path(), "utf8"),
  );
  expect(words).toMatch(/Before · Red.*After · Red/s);
  expect(words).not.toContain("error");
});

test("a lesson that names nothing gets an error at its line", async ({ playground }) => {
  await playground.open(scenario(settings("lesson: { intro: a, predict: { question: b, pod: wbe-0 } }"), web(1)));
  await expect(playground.headline).toContainText(/No pod named wbe-0.*line 3/);
});

test("a panel that is opened offline loads once the connection is back", async ({ playground, page, context }) => {
  await playground.open(web(2));
  await playground.editor.click();
  await context.setOffline(true);
  const safety = await playground.panel("Safety");
  await expect(page.getByText("You are offline")).toBeVisible();
  await context.setOffline(false);
  await expect(safety.getByRole("table").first()).toBeVisible();
});
