import { describe, expect, it } from "vitest";
import { endingOf } from "../../analysis/ending.fixture.ts";
import { budget } from "../../analysis/fixture.ts";
import { pod, podSpec, pool, scenario } from "../objects.fixture.ts";

const ownerReferences = [
  { apiVersion: "core.strimzi.io/v1beta2", kind: "StrimziPodSet", name: "bus", controller: true },
];
const member = (name, nodeName, cpu = "500m") => {
  const volumes = [{ name: "data", persistentVolumeClaim: { claimName: `data-${name}` } }];
  return pod(name, podSpec({ nodeName, volumes }, cpu), { labels: { app: "bus", self: name }, ownerReferences });
};
const members = [member("bus-0", "n-1"), member("bus-3", "n-2", "2")];
const steps = (...all) => scenario({ steps: all });
const drain = steps({ drain: { node: "n-2" } });

describe("a pod of an unknown owner", () => {
  it("comes back under its own name, with its own claim and size", () => {
    const { pods, templateOf } = endingOf(pool(3), ...members, drain);
    expect(pods).toEqual(["bus-0", "bus-3"]);
    expect([templateOf("bus-3").claims[0].key, templateOf("bus-3").requests.get("cpu")]).toEqual([
      "default/data-bus-3",
      2000,
    ]);
  });

  it("keeps its claim under a new name where it has no ordinal", () => {
    const { pods, templateOf } = endingOf(pool(3), member("bus-x7k2p", "n-2"), drain);
    expect([pods, templateOf("bus-0").claims[0].key]).toEqual([["bus-0"], "default/data-bus-x7k2p"]);
  });

  it("is followed by pods with claims and labels of their own", () => {
    const { claims, labels } = endingOf(
      pool(3),
      ...members,
      steps({ scale: { workload: "bus", replicas: 3 } }),
    ).templateOf("bus-4");
    expect([claims[0].key, labels.self]).toEqual(["default/data-bus-4", "bus-4"]);
  });

  it("cannot come back while it stays Terminating on a dead node", () => {
    expect(endingOf(pool(4), ...members, steps({ fail: { node: "n-2" } })).stuck[0].reason).toContain(
      "cannot reuse the name",
    );
  });

  it.each([
    [{ maxUnavailable: 1 }, undefined, 1],
    [{ minAvailable: "50%" }, undefined, 1],
    [{ minAvailable: 1 }, undefined, 0],
    [{ maxUnavailable: 1 }, { disruptionsAllowed: 1 }, 0],
  ])("under a budget of %j with the status %j stops %i drain", (spec, status, count) => {
    expect(endingOf(pool(3), ...members, { ...budget("bus", spec), status }, drain).stuck).toHaveLength(count);
  });
});
