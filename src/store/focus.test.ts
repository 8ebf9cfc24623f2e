import { expect, test } from "vitest";
import { useDocument } from "./document.ts";
import { focusOn, useChosen, useFocus } from "./focus.ts";

test("a chosen workload outlasts an edit, and goes with its cluster", () => {
  const held = () => [useFocus.getState().workload, useChosen.getState().chosen?.workload];
  useDocument.setState({ dump: "one" });
  focusOn({ kind: "Deployment", namespace: "shop", name: "cart" });
  useDocument.setState({ text: "# edited" });
  expect(held()).toEqual(["Deployment/shop/cart", "Deployment/shop/cart"]);
  useDocument.setState({ dump: "another" });
  expect(held()).toEqual([undefined, undefined]);
});
