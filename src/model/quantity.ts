import type { Quantity, ResourceList } from "./pod.ts";

/** Amounts by resource name: CPU in millicores, the rest in whole units. */
export type Amounts = ReadonlyMap<string, number>;

const QUANTITY = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([+-]?\d{1,3}))?$/;
const BINARY = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const EXPONENTS: Readonly<Record<string, number>> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

/** The quantity times 10^`scale`, rounded up as Kubernetes rounds; NaN if it is no quantity. */
export function parseQuantity(quantity: Quantity, scale = 0): number {
  const match = QUANTITY.exec(String(quantity).trim());
  if (!match) return Number.NaN;
  const [, sign, whole = "", fraction = "", binary, decimal, exponent] = match;
  const power = scale - fraction.length + (decimal ? (EXPONENTS[decimal] ?? 0) : Number(exponent ?? 0));
  const digits = BigInt(whole + fraction) << BigInt(binary ? 10 * (BINARY.indexOf(binary) + 1) : 0);
  const shift = 10n ** BigInt(Math.abs(power));
  const magnitude = Number(power >= 0 ? digits * shift : (digits + shift - 1n) / shift);
  return sign === "-" ? 0 - magnitude : magnitude;
}

// A cluster repeats a few spellings many thousand times.
const parsed = [new Map<Quantity, number>(), new Map<Quantity, number>()] as const;
const MOST_REMEMBERED = 10_000;

export function amountOf(resource: string, quantity: Quantity): number {
  const isCpu = resource === "cpu";
  const known = parsed[isCpu ? 1 : 0];
  let amount = known.get(quantity);
  if (amount === undefined) {
    if (known.size >= MOST_REMEMBERED) known.clear();
    amount = parseQuantity(quantity, isCpu ? 3 : 0);
    known.set(quantity, amount);
  }
  return amount;
}

export function amountsOf(list: ResourceList = {}): Map<string, number> {
  const amounts = new Map<string, number>();
  for (const resource of Object.keys(list)) amounts.set(resource, amountOf(resource, list[resource] ?? 0));
  return amounts;
}

/** For reading, as `1500m`, `2` or `3.5Gi`; bytes are rounded to two decimals. */
export function formatAmount(resource: string, amount: number): string {
  if (resource === "cpu") return amount % 1000 === 0 ? String(amount / 1000) : `${amount}m`;
  if (!/^(memory|ephemeral-storage|hugepages-.*)$/.test(resource)) return String(amount);
  const power = Math.min(BINARY.length, Math.floor(Math.log2(Math.max(1, Math.abs(amount))) / 10));
  return `${Number((amount / 1024 ** power).toFixed(2))}${BINARY[power - 1] ?? ""}`;
}
