import { loadAll } from "js-yaml";
import { expect, test } from "./playground.ts";

test.use({ reducedMotion: "reduce" });

const OWN_LESSON = `apiVersion: v1
kind: Pod
metadata: { name: p }
spec: { containers: [{ name: c, image: c }] }
---
apiVersion: affinity-playground/v1
kind: Scenario
spec:
  title: Mine
  lesson:
    intro: One pod.
    predict: { pod: p, question: Where does it land? }
    reveal: Secretly, anywhere.
    goals:
    - task: Place it twice.
      placed: [{ workload: p, atLeast: 2 }]
`;

test("a presenter steps with a clicker, in type that a room can read", async ({ page }) => {
  await page.goto("./?present#lesson=packing");
  const sentence = page.getByRole("heading", { level: 1 });
  await expect(sentence).toHaveText("Where does the sixth replica land?");
  await expect(page.locator('[data-node="node-3"]')).not.toContainText("664");
  await expect(page.getByRole("list", { name: "Workloads" }).getByRole("listitem")).toHaveText(["web", "cache", "db"]);
  await page.keyboard.press("PageDown");
  await expect(sentence).toContainText("web-5 lands on node-4, 22 points ahead of node-3");
  await page.keyboard.press("ArrowRight");
  await expect(sentence).toContainText("web-6");
  expect(await sentence.evaluate((element) => Number.parseFloat(getComputedStyle(element).fontSize))).toBeGreaterThan(
    32,
  );
  for (const node of await page.locator("[data-node]").all()) await expect(node).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Share" })).toBeVisible();
  expect(page.url()).not.toContain("?present");
});

test("the answer is in neither the editor nor an export until the prediction", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1280, height: 1100 });
  await playground.open(OWN_LESSON);
  await expect(playground.editor).toContainText("hidden until you predict");
  await page.getByRole("button", { name: "Fold the lesson" }).click();
  await expect(page.locator("body")).not.toContainText(/Secretly|twice/);
  await page.getByRole("button", { name: "Export" }).click();
  for (const name of [/^Scenario file/, /^Copy the verdict/, /^Verdict as/])
    await expect(page.getByRole("menuitem", { name })).toBeDisabled();
  await page.keyboard.press("Escape");

  await playground.node("node-1").press("Enter");
  await expect(playground.editor).toContainText("Secretly");
  await page.getByRole("button", { name: "Export" }).click();
  await expect(page.getByRole("menuitem", { name: /^Scenario file/ })).toBeEnabled();
});

for (const [form, text] of [
  ["YAML", OWN_LESSON],
  ["one line of JSON", JSON.stringify({ apiVersion: "v1", kind: "List", items: loadAll(OWN_LESSON).toReversed() })],
] as const)
  test(`in ${form}, the answer can be neither seen nor copied until the prediction`, async ({ playground, page }) => {
    await page.setViewportSize({ width: 1280, height: 1100 });
    await playground.open(text);
    const answer = playground.editor.getByText("Secretly");
    if (form === "YAML") await expect(playground.editor).toContainText("hidden until you predict");
    else await expect(answer).toHaveCSS("-webkit-text-fill-color", "rgba(0, 0, 0, 0)");
    await page.evaluate(() => navigator.clipboard.writeText("as it was"));
    await playground.focusEditor();
    for (const keys of ["a", "c", "x"]) await page.keyboard.press(`ControlOrMeta+${keys}`);
    await expect(page.getByText("Nothing was copied").first()).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("as it was");

    await playground.node("node-1").press("Enter");
    await expect(answer).not.toHaveCSS("-webkit-text-fill-color", "rgba(0, 0, 0, 0)");
    expect(await playground.text()).toBe(text);
  });

test("an author previews any stage, and stays the author after a reload", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1280, height: 1100 });
  await playground.open(OWN_LESSON);
  await page.getByRole("button", { name: "Preview as its author" }).click();
  await expect(playground.editor).toContainText("Secretly");
  const lesson = page.getByRole("region", { name: "Lesson" });
  const stage = lesson.getByRole("combobox", { name: "Stage to preview" });
  await stage.selectOption("Goal 1");
  await expect(lesson.getByText("Place it twice.")).toBeVisible();
  await stage.selectOption("Answer");
  await expect(lesson).toContainText("Secretly, anywhere.");
  await stage.selectOption("Question");
  await page.reload();
  await expect(stage).toHaveValue("0");
  await expect(playground.editor).toContainText("Secretly");
});

test("progress in a lesson's earlier wording holds in today's", async ({ page }) => {
  await page.addInitScript(() =>
    localStorage.setItem(
      "affinity-playground:lesson:v1:Packing: why won't my pods fill one node?",
      '{"stage":2,"guess":"node-4","text":1948683834,"done":false}',
    ),
  );
  await page.goto("./#lesson=packing");
  await expect(page.getByRole("region", { name: "Lesson" })).toContainText("Fit all ten replicas on two nodes.");
});

test("a browser that is too old is told so", async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, "CompressionStream"));
  await page.goto("./");
  await expect(page.getByRole("alert").first()).toContainText("needs Chrome or Edge 111, Firefox 125 or Safari 16.4");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

  test("a slanting drag turns a slider and scrolls nothing", async ({ playground, page }) => {
    await playground.open();
    await page.getByRole("button", { name: "Knobs" }).tap();
    const slider = page.getByRole("slider", { name: "a: replicas" });
    await slider.scrollIntoViewIfNeeded();
    const before = (await slider.boundingBox())!;
    const touch = await page.context().newCDPSession(page);
    const at = (step: number) => [{ x: before.x + 7 + 6 * step, y: before.y + 7 - 8 * step }];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (let step = 1; step <= 8; step++)
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(playground.headline).toContainText(/1[5-9] placed/);
    await playground.settled();
    expect((await slider.boundingBox())!.y).toBe(before.y);
  });

  test("on its side, the grid stands beside the verdicts, which come before the chart", async ({
    playground,
    page,
  }) => {
    await page.setViewportSize({ width: 844, height: 390 });
    await page.goto("./#lesson=quorum");
    await page.getByRole("button", { name: "It stays Pending" }).tap();
    await page.getByRole("button", { name: "Fold the lesson" }).tap();
    const panel = await playground.panel("Autoscaler");
    const verdicts = panel.getByRole("region", { name: "Verdicts" });
    await expect(verdicts.getByRole("listitem").first()).toBeInViewport();
    await expect(playground.node("workers-1")).toBeInViewport();
    await expect(page.getByRole("button", { name: "More" })).toBeInViewport({ ratio: 1 });
    expect((await verdicts.boundingBox())!.y).toBeLessThan((await panel.locator(".autoscaler-chart").boundingBox())!.y);
  });
});
