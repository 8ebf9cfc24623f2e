import { expect, it } from "vitest";
import { rescale, scaled } from "./arithmetic.ts";

it("divides exactly where bytes times 100 leave the safe integers", () => {
  const whole = 2 ** 52 + 4;
  expect([scaled(whole - 1, whole), scaled(whole / 2 - 1, whole), scaled(whole / 2, whole)]).toEqual([99, 49, 50]);
});

it("truncates 29 of 100 to 28, as a float does", () => {
  const scores = Float64Array.of(0, 29, 100);
  rescale(scores, 0, 100, 100);
  expect([...scores]).toEqual([0, 28, 100]);
});
