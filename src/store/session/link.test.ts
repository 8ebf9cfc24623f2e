import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LIMITS } from "../../model/limits.ts";
import { readLink, writeLink } from "./link.ts";

/** Published links must open for ever: never change this one. */
const VERSION_1 =
  "#v1.eJxVyzEKAjEQRuGrhN82lXZTegCxdy3UGWTQzYTNxFVCDuQ5vJhoIVg-eF-Dy91BuGhiClvjsAjp9UQE1zGD0Aaoy1gG0G7fEXE8FLlqElD7xxtj-TmfqvSIm8r8GbMVdbUEWkWwnLR8Yxlxnqzm9QME9P4GQrIvIQ";

function linkOf(json: string): string {
  return `#v1.${deflateSync(json).toString("base64url")}`;
}

describe("reading a link", () => {
  it("opens version 1", async () => {
    expect(await readLink(VERSION_1)).toEqual({
      text: "kind: Pod # né",
      dump: '{"items":[]}',
      baseline: { text: "kind: Node", dump: '{"items":[]}' },
      view: { position: 3, decision: 2, groupBy: "" },
    });
  });

  it("opens plain text, a lesson, and nothing", async () => {
    expect(await readLink("#yaml=a%3A%20b+c%0A")).toEqual({ text: "a: b+c\n" });
    expect(await readLink("#lesson=packing")).toEqual({ lesson: "packing" });
    expect(await readLink("#")).toBeUndefined();
  });

  it.each([
    ["cut short", VERSION_1.slice(0, -5)],
    ["changed in one letter", `${VERSION_1.slice(0, 30)}${VERSION_1[30] === "A" ? "B" : "A"}${VERSION_1.slice(31)}`],
    ["empty", "#v1."],
    ["not base64", "#v1.%%%"],
    ["of no known form", "#section-2"],
    ["badly percent-encoded", "#yaml=%E0%A4%A"],
    ["not JSON", linkOf("kind: Pod")],
    ["without a text", linkOf('{"text":5}')],
    ["with a baseline that is no source", linkOf('{"text":"","baseline":null}')],
  ])("calls one that is %s damaged", async (_, hash) => {
    await expect(readLink(hash)).rejects.toThrow(/damaged/);
  });

  it("drops a view that makes no sense", async () => {
    const link = linkOf('{"text":"a","view":{"position":-1,"decision":"2","groupBy":7}}');
    expect(await readLink(link)).toEqual({ text: "a", view: {} });
  });

  it("refuses a newer version, and one that unpacks past the limit", async () => {
    await expect(readLink("#v2.abc")).rejects.toThrow(/newer release/);
    await expect(readLink(linkOf(" ".repeat(LIMITS.inflatedLinkBytes + 1)))).rejects.toThrow(/more than 8 MB/);
  });
});

describe("writing a link", () => {
  it("carries any text, dump and baseline", async () => {
    const words = fc.string({ unit: "binary" });
    const source = { text: words, dump: fc.option(words, { nil: undefined }) };
    await fc.assert(
      fc.asyncProperty(fc.record({ ...source, baseline: fc.record(source) }), async (saved) => {
        expect(await readLink((await writeLink(saved)).hash ?? "")).toEqual({ ...saved, view: {} });
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it.each(["", "a"])("carries a text of many slices, wherever they cut a character (%j)", async (lead) => {
    const text = lead + "😀".repeat(300_000);
    expect(await readLink((await writeLink({ text })).hash ?? "")).toEqual({ text, view: {} });
  });

  it("refuses a Secret on either side of a comparison", async () => {
    const secret = "kind: Secret\ndata: { password: aHVudGVyMg== }";
    expect((await writeLink({ text: secret })).refusal).toMatch(/Secret/);
    expect((await writeLink({ text: "", baseline: { text: secret } })).refusal).toMatch(/Secret/);
  });

  it("refuses what a browser would drop, and what could not be read back", async () => {
    const noise = Array.from({ length: 2000 }, (_, index) => createHash("sha256").update(`${index}`).digest("hex"));
    expect((await writeLink({ text: noise.join() })).refusal).toMatch(/too large/);
    expect((await writeLink({ text: "é".repeat(LIMITS.inflatedLinkBytes / 2) })).refusal).toMatch(/too large/);
  });
});
