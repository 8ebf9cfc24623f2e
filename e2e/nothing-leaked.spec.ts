import { inflateSync } from "node:zlib";
import { expect, test } from "./playground.ts";
import { deployment, scenario } from "./scenarios.ts";

const PAYROLL = deployment("payroll", 2).replace("image: app,", "image: app, env: [{ name: KEY, value: hunter2 }],");

function contentOf(address: string): string {
  const data = address.split("#v1.")[1];
  return data ? inflateSync(Buffer.from(data, "base64url")).toString() : "";
}

test("a link holds what scheduling reads, or what the user chose, and the draft holds all", async ({
  playground,
  page,
}) => {
  const copied = async (): Promise<string> => contentOf(await page.evaluate(() => navigator.clipboard.readText()));
  await playground.open();
  await playground.replaceText(PAYROLL);
  await expect.poll(() => contentOf(page.url())).toContain("payroll");
  expect(contentOf(page.url())).not.toContain("hunter2");
  await page.reload();
  await playground.settled();
  expect(await playground.text()).toContain("hunter2");

  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByRole("dialog")).toContainText("scheduling does not read them: env");
  expect(await copied()).toMatch(/^(?!.*hunter2).*payroll/);
  await page.getByRole("checkbox", { name: /^Include everything/ }).check();
  await expect.poll(copied).toContain("hunter2");
  await page.getByRole("checkbox", { name: /^Replace names/ }).check();
  await expect.poll(copied).toMatch(/^(?!.*payroll).*Deployment/);
  await page.keyboard.press("Escape");
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.keyboard.press("ControlOrMeta+s");
  await expect.poll(copied).toMatch(/^(?!.*payroll).*Deployment/);
});

test("a text with an error gets no link unasked, and a Secret gets into none", async ({ playground, page }) => {
  const secret = "apiVersion: v1\nkind: Secret\nmetadata: { name: s }\ndata: { a: Yg== }\n";
  await playground.open(deployment("web", 1));
  await expect(page).toHaveURL(/#v1\./);
  await playground.replaceText(scenario(PAYROLL.replace("replicas", "replicsa"), secret));
  await expect(page).toHaveURL(/playground\/$/);
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("dialog")).toContainText("The text has an error");
  await page.getByRole("checkbox", { name: /^Include everything/ }).check();
  await expect(page.getByRole("dialog")).toContainText("holds a Secret");
});
