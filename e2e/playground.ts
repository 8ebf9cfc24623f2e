import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** The page, in the words of its users. */
export class Playground {
  readonly page: Page;
  readonly headline: Locator;
  readonly caption: Locator;
  readonly card: Locator;
  readonly editor: Locator;

  constructor(page: Page) {
    this.page = page;
    this.headline = page.getByRole("status", { name: "Outcome" });
    this.caption = page.getByTestId("caption");
    this.card = page.getByRole("tooltip");
    this.editor = page.locator(".monaco-editor").first();
  }

  /** Opens a scenario, or the first visit's, and waits for its run. */
  async open(text?: string): Promise<void> {
    await this.page.goto(text === undefined ? "./" : `./#yaml=${encodeURIComponent(text)}`);
    await this.settled();
  }

  async settled(): Promise<void> {
    await expect(this.page.getByRole("main")).toHaveAttribute("aria-busy", "false");
  }

  node(name: string): Locator {
    return this.page.locator(`[data-node="${name}"]`);
  }

  /** `key` is `namespace/name`. */
  pod(key: string): Locator {
    return this.page.locator(`[data-pod="${key}"]`);
  }

  async panel(name: string): Promise<Locator> {
    const title = new RegExp(`^${name}`);
    await this.page.getByRole("tab", { name: title }).click();
    return this.page.getByRole("tabpanel", { name: title });
  }

  /** Drops a file on the page. */
  async drop(name: string, content: string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ([text, named]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], named));
        return transfer;
      },
      [content, name] as const,
    );
    await this.page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  }

  /** The editor folds away while an imported cluster has the stage. */
  async focusEditor(): Promise<void> {
    const unfold = this.page.getByRole("button", { name: "Unfold the editor" });
    if (await unfold.isVisible()) await unfold.click();
    await this.editor.click();
  }

  /** The whole text, of which the editor draws only a part. */
  async text(): Promise<string> {
    await this.focusEditor();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+c");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Pastes over the whole text, so that the editor does not indent it. */
  async replaceText(text: string): Promise<void> {
    await this.focusEditor();
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+v");
  }
}

/** Also fails a test in which the page throws or breaks its content security policy. */
export const test = base.extend<{ playground: Playground }>({
  playground: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(new Playground(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
