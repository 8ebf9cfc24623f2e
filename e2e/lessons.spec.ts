import { expect, test } from "./playground.ts";

test("a whole lesson: predict, see the arithmetic, meet the goal, and be remembered", async ({ playground, page }) => {
  await playground.open();
  await page.getByRole("button", { name: "Lessons" }).click();
  await page.getByRole("menuitem", { name: /^Packing/ }).click();
  const lesson = page.getByRole("region", { name: "Lesson" });
  await expect(lesson).toContainText("Where does the sixth replica land?");
  await expect(playground.node("node-3").locator("[data-pod]")).toHaveCount(5);
  await expect(playground.node("node-3")).not.toContainText("664");

  await playground.node("node-3").press("Enter");
  await expect(lesson).toContainText("Not node-3. web-5 lands on node-4, in a tie with node-1.");
  await expect(lesson).toContainText("664 to 686");
  await expect(lesson).toContainText("Kubernetes 1.4");
  await expect(playground.node("node-3")).toContainText("664");

  await lesson.getByRole("button", { name: "Your turn" }).click();
  await expect(lesson).toContainText("they are on 3 nodes");
  await page.reload();
  await expect(lesson).toContainText("Fit all ten replicas on two nodes.");
  await lesson.getByRole("button", { name: "Apply a solution" }).click();
  await expect(lesson).toContainText("Goal met.");
  await expect(playground.node("node-3").locator("[data-pod]")).toHaveCount(8);
  await expect(playground.editor).toContainText("KubeSchedulerConfiguration");

  await lesson.getByRole("button", { name: "Next lesson" }).click();
  await expect(lesson).toContainText("Where does web land?");
  await expect(page.getByRole("list", { name: "Workloads" }).getByRole("button")).toHaveText(["web", "cache", "db"]);
  await page.getByRole("button", { name: "Lessons" }).click();
  await expect(page.getByRole("menuitem", { name: /^Packing.*\(done\)/ })).toBeVisible();
});

test("a lesson opens from its link, and takes Pending as an answer", async ({ playground, page }) => {
  await page.goto("./#lesson=quorum");
  await playground.settled();
  const lesson = page.getByRole("region", { name: "Lesson" });
  await expect(lesson).toContainText("Where does the third member land?");
  await expect(playground.headline).not.toContainText("pending");
  await expect(page.getByRole("button", { name: "Step forward" })).toBeDisabled();
  await expect(await playground.panel("Autoscaler")).toContainText("Make your prediction first.");
  await expect(playground.editor.getByText(/1\spending/)).toBeHidden();

  await lesson.getByRole("button", { name: "It stays Pending" }).click();
  await expect(lesson).toContainText("Right. quorum-2 stays Pending.");
  await expect(lesson).toContainText("4 nodes at the end, 0 Pending");
  await expect(playground.headline).toContainText("1 pending");
});

test("a question about nodes is answered in the Autoscaler tab", async ({ playground, page }) => {
  await page.goto("./#lesson=night");
  await playground.settled();
  await page.getByRole("button", { name: "None" }).click();
  await expect(page.getByRole("tabpanel", { name: "Autoscaler" })).toContainText("has no disruption budget");
});

test("a teacher's own lesson opens from a link, with its markup as text", async ({ playground, page }) => {
  await playground.open(`apiVersion: v1
kind: Pod
metadata: { name: p }
spec: { containers: [{ name: c, image: c }] }
---
apiVersion: affinity-playground/v1
kind: Scenario
spec:
  title: Mine
  lesson:
    intro: <img src=x onerror=alert(1)> on {nodes} nodes
`);
  await expect(page.getByRole("region", { name: "Lesson" })).toContainText("<img src=x onerror=alert(1)> on 6 nodes");
});

test("progress stored in format 1 is still read", async ({ playground, page }) => {
  await page.addInitScript(() =>
    localStorage.setItem(
      "affinity-playground:lesson:v1:What a weight is",
      '{"stage":2,"guess":"ssd-1","text":1,"done":true}',
    ),
  );
  await playground.open();
  await page.getByRole("button", { name: "Lessons" }).click();
  await expect(page.getByRole("menuitem", { name: "What a weight is (done)" })).toBeVisible();
});

test("nothing gives the answer away, and a click on a node's pod is a guess", async ({ playground, page }) => {
  await page.goto("./#lesson=packing");
  const lesson = page.getByRole("region", { name: "Lesson" });
  await expect(lesson).toContainText("Where does the sixth replica land?");
  await expect(page.getByRole("button", { name: "Compare" })).toBeDisabled();
  await expect(page.getByRole("button", { name: "Tipping point of web: replicas" })).toBeDisabled();
  await page.keyboard.press("End");
  await playground.pod("default/web-5").click();
  await expect(playground.caption).toContainText("web-4 lands");

  await playground.pod("default/web-0").click();
  await expect(lesson).toContainText("Not node-3.");
  await expect(playground.card).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Compare" })).toBeEnabled();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("no card covers the answer to a tapped guess", async ({ playground, page }) => {
    await page.goto("./#lesson=packing");
    const lesson = page.getByRole("region", { name: "Lesson" });
    await expect(lesson).toContainText("Where does the sixth replica land?");
    await playground.node("node-1").tap({ position: { x: 8, y: 8 } });
    await expect(lesson).toContainText("Right.");
    await expect(playground.node("node-3")).toContainText("664");
    await expect(playground.card).toHaveCount(0);
  });
});
