import { groupBy } from "../../model/collections.ts";
import { listOf } from "../../model/phrase.ts";
import type { Quantity, ResourceRequirements } from "../../model/pod.ts";
import { amountOf, parseQuantity } from "../../model/quantity.ts";
import { isFields, valueAt } from "../text/value.ts";
import { nearest } from "../validate/nearest.ts";
import { LABEL_KEY } from "./formats.ts";
import { dictionary, type Problem, type Schema, struct, type ValidationContext } from "./schema.ts";

const LARGEST = 2 ** 63;
const STANDARD = ["cpu", "memory", "ephemeral-storage"];

function replacement(context: ValidationContext, value: string): Problem["fix"] {
  return { title: `Write ${value}`, rewrites: [{ set: context.at(), value }] };
}

/** `512MB`, `2 gi`, `1,5Gi` and the like. */
function respelt(written: string, resource: string): string | undefined {
  const [, amount, prefix = "", binary] =
    /^\W*?(\d+(?:\.\d+|,\d\d?)?)\s*(?:([kmgt])(i?)b?|cores?|v?cpus?)?\W*$/i.exec(written) ?? [];
  const unit = resource === "cpu" ? prefix.toLowerCase() : prefix.toUpperCase() + (binary ? "i" : "");
  return amount && amount.replace(",", ".") + unit.replace(/^K$/, "k");
}

function checkQuantity(quantity: Quantity, context: ValidationContext): void {
  const resource = String(context.path.at(-1));
  const written = String(quantity);
  const amount = written.length > 40 ? Number.NaN : amountOf(resource, quantity);
  if (Number.isNaN(amount)) {
    const meant = respelt(written.slice(0, 40), resource);
    const example = resource === "cpu" ? "2 or 500m" : "2, 512Mi or 1G";
    context.refuse(
      `${resource} must be a quantity such as ${example}.`,
      [],
      meant ? replacement(context, meant) : undefined,
    );
  } else if (amount < 0) context.refuse(`${resource} cannot be negative.`);
  else if (amount > LARGEST) context.refuse(`${resource} is more than Kubernetes can count.`);
  else if (!context.fromCluster) checkUnit(written, resource, context);
}

/** Valid, and never what was meant. */
function checkUnit(written: string, resource: string, context: ValidationContext): void {
  const warn = (message: string, meant: string): void =>
    context.report({
      severity: "warning",
      code: "unit",
      message,
      path: context.at(),
      fix: replacement(context, meant),
    });
  if (resource === "cpu" && /Mi?$/.test(written)) {
    const meant = written.replace(/Mi?$/, "m");
    warn(`${written} is millions of CPUs. Did you mean ${meant}?`, meant);
  } else if (resource !== "cpu" && STANDARD.includes(resource) && /^\d{1,6}m$/.test(written)) {
    const meant = written.replace("m", "Mi");
    warn(
      `${written} is ${Number.parseInt(written, 10) / 1000} bytes, as m means thousandths. Did you mean ${meant}?`,
      meant,
    );
  }
}

export const quantity: Schema = { type: "scalar", description: "Such as 500m, 2 or 16Gi.", rule: checkQuantity };

export function resourceList(description: string): Schema {
  return dictionary<Quantity>(description, quantity, { keys: LABEL_KEY });
}

function isExtended(resource: string): boolean {
  return resource.includes("/") && !resource.includes("kubernetes.io/");
}

function checkRequirements(resources: ResourceRequirements, context: ValidationContext): void {
  if (context.fromCluster) return;
  for (const part of ["requests", "limits"] as const)
    for (const [resource, quantity] of Object.entries(resources[part] ?? {})) {
      if (isExtended(resource) && parseQuantity(quantity, 3) % 1000 !== 0)
        context.refuse(`${resource} comes only in whole numbers.`, [part, resource]);
      if (STANDARD.includes(resource) || /\/|^hugepages-/.test(resource)) continue;
      const key = nearest(resource, STANDARD);
      const fix = key ? { title: `Write ${key}`, rewrites: [{ rename: context.at(part, resource), key }] } : undefined;
      const message = `${resource} is not a resource. Use cpu, memory, ephemeral-storage, or a full name such as nvidia.com/gpu.`;
      context.report({
        severity: "error",
        code: "invalid",
        message,
        path: context.at(part, resource),
        atKey: true,
        fix,
      });
    }
  const limits = new Map(Object.entries(resources.limits ?? {}));
  for (const [resource, request] of Object.entries(resources.requests ?? {})) {
    const limit = limits.get(resource);
    const excess = limit === undefined ? undefined : amountOf(resource, request) - amountOf(resource, limit);
    const fix = {
      title: `Set the limit to ${request}`,
      rewrites: [{ set: context.at("limits", resource), value: request }],
    };
    if ((isExtended(resource) || resource.startsWith("hugepages-")) && excess !== 0)
      context.refuse(
        `${resource} cannot be overcommitted, so it needs a limit equal to its request.`,
        ["requests", resource],
        fix,
      );
    else if (excess !== undefined && excess > 0)
      context.refuse(
        `The ${resource} request of ${request} is above its limit of ${limit}.`,
        ["requests", resource],
        fix,
      );
  }
}

/** Amounts that stand directly in `resources` go under the list above them, or else under requests. */
function bareAmounts(value: unknown, context: ValidationContext): boolean {
  const entries = isFields(value) ? Object.entries(value) : [];
  const moves = entries.flatMap(([key, amount], index) => {
    if (!STANDARD.includes(key) && !key.includes("/")) return [];
    const part = entries.slice(0, index).findLast(([name]) => name === "requests" || name === "limits")?.[0];
    return { key, part: part ?? "requests", amount };
  });
  if (!moves[0]) return false;
  const parts = [...groupBy(moves, ({ part }) => part)];
  const title = `Move ${listOf(parts.map(([part, own]) => `${listOf(own.map(({ key }) => key))} under ${part}`))}`;
  const rewrites = moves.map(({ key, part, amount }) => ({
    move: context.at(key),
    to: context.at(part, key),
    value: amount,
  }));
  const isFree = moves.every(({ key, part }) => {
    const amounts = valueAt(value, [part]) ?? {};
    return isFields(amounts) && !(key in amounts);
  });
  const message = `${moves[0].key} does not belong here. Amounts go under requests or limits.`;
  const about = { severity: "error", code: "unknown-field", path: context.at(moves[0].key), atKey: true } as const;
  context.report({ ...about, message, fix: isFree ? { title, rewrites } : undefined });
  return true;
}

export const resourceRequirements = struct<ResourceRequirements>(
  "What it asks a node for.",
  {
    requests: resourceList("The room that the scheduler sets aside. Real use plays no part."),
    limits: resourceList("The most it may use. A limit with no request is also the request."),
  },
  { unread: "claims", rule: checkRequirements, mistake: bareAmounts },
);
