import { describe, expect, it } from "vitest";
import { realCluster } from "../../../e2e/real-cluster.ts";
import { finish } from "../../model/task.ts";
import { fixesOf } from "../fixes/fixes.ts";
import { budget, deployment, pool, subjectOf, textOf } from "../fixture.ts";
import { aimAt } from "./aim.ts";
import { concernsOf } from "./concerns.ts";
import { concernSubject, concernWords } from "./words.ts";

const dump = realCluster();

function said(text: string, under?: string): string[] {
  const { manifest, simulation } = subjectOf(text, under);
  return concernsOf(manifest, simulation).map((concern) => {
    const { what, cause } = concernWords(concern, simulation);
    return `${concernSubject(concern, simulation)} ${what}. ${cause}`;
  });
}

describe("what needs attention", () => {
  it("lists an imported cluster's troubles, the worst first", () => {
    expect(said("", dump)).toMatchInlineSnapshot(`
      [
        "data/report-builder has 1 pod Pending. No node fits: short of CPU and short of memory. The closest, ip-10-0-64-161, lacks 1380m CPU and 1.53Gi memory.",
        "shop/cart has a rule that matches nothing. No pod has app=reddis, so this rule has no effect. Did you mean app=redis?",
        "payments/ledger is all on one node. Its 2 available pods go down with ip-10-0-65-42.",
        "payments/gateway blocks every drain of 4 nodes. The budget gateway wants 4 of 4 pods up, so none may ever go.",
        "monitoring/grafana has only one pod available. It goes down when ip-10-0-129-82 is drained or lost.",
      ]
    `);
  });

  it("has nothing to say of a sound cluster", () => {
    const sound = textOf(
      pool({ count: 3, zones: ["a", "b", "c"] }),
      deployment("web", 3),
      budget("web", { maxUnavailable: 1 }),
    );
    expect(said(sound)).toEqual([]);
  });

  it("faults one zone only where there are others", () => {
    const held = deployment("web", 2, { nodeSelector: { "topology.kubernetes.io/zone": "a" } });
    expect(said(textOf(pool({ count: 4, zones: ["a", "b"] }), held))).toEqual([
      "web is all in one zone. Its 2 available pods go down with a.",
    ]);
    expect(said(textOf(pool({ count: 4, zones: ["a"] }), held))).toEqual([]);
  });

  it("names both budgets over one pod", () => {
    const second = { ...budget("web", { maxUnavailable: 1 }), metadata: { name: "all" } };
    const [only] = said(textOf(pool({ count: 2 }), deployment("web", 2), budget("web", { maxUnavailable: 1 }), second));
    expect(only).toMatch(/blocks every drain of 2 nodes\. The budget (web and all|all and web) cover the same pods/);
  });

  it.each(["fault", "rule", "one-node", "budget", "one-replica"])(
    "finds a fix that ends a concern of kind %s",
    (kind) => {
      const subject = subjectOf("", dump);
      const { key } = concernsOf(subject.manifest, subject.simulation).find((concern) => concern.kind === kind)!;
      const { fixes, problems } = finish(fixesOf(subject, aimAt(key, subject)));
      expect(problems).toHaveLength(1);
      expect(fixes.length).toBeGreaterThan(0);
      const mended = subjectOf(fixes[0]!.text, dump);
      expect(concernsOf(mended.manifest, mended.simulation).map((concern) => concern.key)).not.toContain(key);
    },
    120_000,
  );
});
