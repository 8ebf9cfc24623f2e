import { expect, test } from "./playground.ts";

/** What a browser holds after an edit, in format 1. Users' drafts must open for ever: never change this one. */
const VERSION_1 = {
  "summary/d1": { id: "d1", title: "An old draft", savedAt: 1798000000000, edited: true, version: 1 },
  "body/d1": {
    text: "apiVersion: v1\nkind: Pod\nmetadata: { name: kept }\nspec: { containers: [{ name: app, image: app }] }\n",
  },
  "dump/d1":
    '{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"v1","kind":"Node","metadata":{"name":"imported"},"status":{"allocatable":{"pods":"9"}}}]}',
};

test("a draft stored in format 1 opens with its imported cluster", async ({ playground, page }) => {
  await playground.open();
  await page.evaluate(
    (entries) =>
      new Promise((resolve) => {
        const request = indexedDB.open("affinity-playground");
        request.onsuccess = () => {
          const transaction = request.result.transaction("recents", "readwrite");
          for (const [key, value] of Object.entries(entries)) transaction.objectStore("recents").put(value, key);
          transaction.oncomplete = resolve;
        };
      }),
    VERSION_1,
  );
  await page.goto("about:blank");
  await playground.open();
  await expect(playground.node("imported").locator('[data-pod="default/kept"]')).toBeVisible();
});
