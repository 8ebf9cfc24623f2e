import { figure, plural } from "./phrase.ts";

export interface HourlyCost {
  /** Of the nodes that have a price. */
  total: number;
  /** How many nodes have none. */
  unpriced: number;
}

/** What these nodes cost an hour; undefined if none has a price. */
export function hourlyCost(nodes: Iterable<{ price?: number }>): HourlyCost | undefined {
  let [total, priced, unpriced] = [0, 0, 0];
  for (const { price } of nodes) {
    if (price === undefined) unpriced++;
    else [total, priced] = [total + price, priced + 1];
  }
  // Rounded, so that the same nodes in another order cost the same.
  return priced > 0 ? { total: Number(total.toFixed(6)), unpriced } : undefined;
}

/** "$0.60/h (illustrative), and 2 nodes without a price". */
export function describeCost({ total, unpriced, illustrative }: HourlyCost & { illustrative?: boolean }): string {
  const others = unpriced > 0 ? `, and ${plural(unpriced, "node")} without a price` : "";
  return `${formatPrice(total)}${illustrative ? " (illustrative)" : ""}${others}`;
}

/** `$0.083/h`, `$12.40/h`, `$1,250/h`. */
export function formatPrice(price: number): string {
  return `$${price >= 1000 ? figure(Math.round(price)) : price.toFixed(price < 1 ? 3 : 2).replace(/(\.\d\d)0$/, "$1")}/h`;
}
