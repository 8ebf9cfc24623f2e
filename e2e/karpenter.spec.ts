import { running } from "../src/cluster/autoscaler/autoscaler.fixture.ts";
import { managedNode, nodePool, ratherApartFrom, TYPES } from "../src/cluster/karpenter/karpenter.fixture.ts";
import { podSpec, textOf, workload } from "../src/cluster/objects.fixture.ts";
import { expect, test } from "./playground.ts";

test("shows what a preference buys, why each type, and what a knob saves", async ({ page, playground }) => {
  await playground.open(textOf(TYPES, nodePool(), workload("Deployment", "web", 3, podSpec(ratherApartFrom("web")))));
  await expect(playground.headline).toContainText("$0.30/h");
  const panel = await playground.panel("Autoscaler");
  await expect(panel).toContainText("Preferences cost $0.20/h.");
  await panel.getByText("Why this type?").first().click();
  await expect(panel.getByRole("list", { name: "Instance types left for p-1" })).toContainText(
    "The cheapest offer: small",
  );
  await expect(playground.node("p-1")).toHaveAccessibleName(/small · \$0.10\/h/);

  await page.getByRole("button", { name: "Compare" }).click();
  await page.getByRole("combobox", { name: "Karpenter: preferences" }).selectOption({ label: "Ignore" });
  await expect(page.getByTestId("comparison")).toContainText("Cost $0.30/h→$0.10/h");
});

test("says what holds a node, and removes the others as time passes", async ({ playground }) => {
  const job = running("job", "held", { metadata: { annotations: { "karpenter.sh/do-not-disrupt": "true" } } });
  await playground.open(textOf(TYPES, nodePool(), managedNode("held"), managedNode("idle"), job));
  const panel = await playground.panel("Autoscaler");
  await expect(panel).toContainText("job is annotated do-not-disrupt.");
  await panel.getByRole("button", { name: "Wait 15m" }).click();
  await expect(panel).toContainText("Removed idle as empty, which saves $0.10/h.");
});

test("answers in Why for a pod that it launches nothing for", async ({ playground }) => {
  await playground.open(textOf(TYPES, nodePool({ limits: { cpu: 1 } }), workload("Deployment", "web", 1)));
  await playground.headline.getByRole("button", { name: "Why?" }).click();
  await expect(await playground.panel("Why")).toContainText("Pool p: any further node would pass the pool's limits.");
});
