import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./playground.ts";
import { QUORUM } from "./scenarios.ts";

async function expectNothingSerious(page: Page, within = "html"): Promise<void> {
  await expect(page.locator(within).first()).toBeVisible();
  const { violations } = await new AxeBuilder({ page }).include(within).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect.soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

/** Each with words that show it has its answer. */
const PANELS = {
  Odds: "runs",
  Safety: "Workload",
  Fixes: "Gives up",
  Autoscaler: "would not help",
  Steps: "First placement",
};

const DIALOGS: [menu: string, item: RegExp][] = [
  ["More", /^Recent/],
  ["More", /shortcuts/i],
  ["Add", /pool/i],
  ["Add a step", /^Scale/],
];

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ playground, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await playground.open();
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await expect(playground.editor).toContainText("weight: 100");
    await playground.node("node-3").press("Enter");
    await expect(playground.card).toContainText("line 15");
    await expectNothingSerious(page);

    await playground.open(QUORUM);
    await expect(await playground.panel("Why")).toContainText("FailedScheduling");
    await playground.panel("Problems");
    await expectNothingSerious(page);

    await page.goto("./#lesson=packing");
    await expect(page.getByRole("region", { name: /^Lesson/ })).toBeVisible();
    await expectNothingSerious(page);

    await page.getByRole("button", { name: "Share" }).click();
    await page.getByText("Embed in a page").click();
    await expectNothingSerious(page);
  });

  test(`nor in any panel, menu or dialog of the ${colorScheme} theme`, async ({ playground, page }) => {
    test.slow();
    const press = (name: string | RegExp): Promise<void> =>
      page.getByRole("button", { name, exact: true }).first().click();
    const choose = (name: RegExp): Promise<void> => page.getByRole("menuitem", { name }).first().click();
    const checkAndClose = async (role: "menu" | "dialog"): Promise<void> => {
      await expectNothingSerious(page, `[role=${role}]`);
      await page.keyboard.press("Escape");
      await expect(page.getByRole(role)).toHaveCount(0);
    };
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.goto("./#lesson=quorum");
    await press("It stays Pending");
    await expectNothingSerious(page, ".lesson");

    for (const [name, words] of Object.entries(PANELS)) {
      const panel = await playground.panel(name);
      await expect(panel).toContainText(words);
      await expectNothingSerious(page, `[id="${await panel.getAttribute("id")}"]`);
    }
    for (const menu of ["Lessons", /^Kubernetes/, "Export", "More", "Add", "Add a step"]) {
      await press(menu);
      await checkAndClose("menu");
    }
    for (const [menu, item] of DIALOGS) {
      await press(menu);
      await choose(item);
      await checkAndClose("dialog");
    }
    await playground.node("workers-1").press("m");
    await expectNothingSerious(page, "[role=menu]");
    await choose(/^Labels and taints/);
    await checkAndClose("dialog");
    await press("Open…");
    await checkAndClose("dialog");
    await playground.panel("Knobs");
    await press("Tipping point of quorum: replicas");
    await expect(page.getByRole("dialog").getByRole("img")).toBeVisible();
    await checkAndClose("dialog");

    await press(/table/i);
    await expectNothingSerious(page, ".cluster-table");
    await press("Side by side");
    for (const name of ["Grids", "Changes", "Diff"]) {
      await expect(await playground.panel(name)).toContainText(/quorum-2|0\.5\.2/);
      await expectNothingSerious(page, ".stage");
    }
  });
}

test("with reduced motion the first visit opens at rest", async ({ playground, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.open();
  expect(await playground.caption.textContent()).toContain("a-5 lands on node-4");
});

test("the shortcut sheet opens by key, and a chosen theme is remembered", async ({ playground, page }) => {
  await playground.open();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Play or pause");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "More" }).click();
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, reducedMotion: "reduce" });

  test("a tap opens a card, whose line leads to the text", async ({ playground, page }) => {
    await playground.open();
    await expect(page.getByRole("button", { name: "More" })).toBeInViewport({ ratio: 1 });
    await playground.node("node-3").tap({ position: { x: 8, y: 8 } });
    await expect(playground.card).toBeInViewport({ ratio: 1 });
    await playground.card.getByRole("button", { name: "line 15" }).first().tap();
    await expect(playground.editor).toBeVisible();
    await expect(playground.card).toHaveCount(0);
    await page.getByRole("button", { name: "Knobs" }).tap();
    await expect(page.getByRole("slider", { name: /replicas/ })).toBeInViewport();
    await expect(playground.node("node-3")).toBeInViewport();
  });
});
