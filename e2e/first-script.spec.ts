import { expect, test } from "./playground.ts";
import { web } from "./scenarios.ts";

const REST = "**/assets/rest-*.js";

test("the first visit plays without the rest of the engine", async ({ playground, context }) => {
  await context.route(REST, (route) => route.abort());
  await playground.open();
  await expect(playground.pod("default/b")).toBeVisible();
  await expect(playground.headline).not.toContainText("failed");
});

test("a scenario that needs the rest has no answer until that is fetched", async ({ playground, context }) => {
  const text = web(2).replace("kind: Deployment", "kind: StatefulSet");
  await context.route(REST, (route) => route.abort());
  await playground.open(text);
  await expect(playground.headline).toContainText("The run failed");
  await playground.focusEditor();

  await context.setOffline(true);
  await context.unroute(REST);
  await context.setOffline(false);
  await playground.replaceText(`${text}\n`);
  await expect(playground.pod("default/web-1")).toBeVisible();
});
