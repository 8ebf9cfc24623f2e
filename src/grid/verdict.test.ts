import { expect, it } from "vitest";
import { explanationOf } from "./fixture.ts";
import { describeVerdict, verdictsOf } from "./verdict.ts";

const SHORT_OF_CPU = { kind: "insufficient", resource: "cpu" } as const;

it("tells the winner, a tie, a loser, a rejected node and one that was not sampled apart", () => {
  const verdicts = verdictsOf(explanationOf("web-0", [686, 686, 664, SHORT_OF_CPU, null]));
  expect([...verdicts.values()].map(describeVerdict)).toEqual([
    "chosen, 686 points, won the tie",
    "686 points, tied with the winner",
    "664 points",
    "rejected: short of CPU",
    "not sampled",
  ]);
});

it("gives each plugin's first reason", () => {
  const explanation = explanationOf("web-0", [SHORT_OF_CPU]);
  explanation.nodes[0]?.rejections.push(
    { plugin: "Filter", reason: "", cause: { kind: "insufficient", resource: "memory" } },
    { plugin: "NodeUnschedulable", reason: "", cause: { kind: "cordoned" } },
  );
  expect(verdictsOf(explanation).get("node-1")?.note).toBe("short of CPU, cordoned");
});

it.each([
  [{ kind: "insufficient", resource: "nvidia.com/gpu" }, "short of gpu"],
  [{ kind: "pod-affinity" }, "pod affinity"],
  [{ kind: "pod-anti-affinity" }, "anti-affinity"],
  [{ kind: "existing-anti-affinity" }, "a pod here repels it"],
  [{ kind: "node-affinity" }, "node affinity"],
  [{ kind: "volume-affinity" }, "volume elsewhere"],
  [{ kind: "claim-in-use", claim: "data" }, "claim in use"],
  [{ kind: "spread-skew" }, "uneven spread"],
  [{ kind: "spread-label" }, "no topology label"],
  [{ kind: "taint", taint: { key: "dedicated", value: "volumes", effect: "NoSchedule" } }, "tainted"],
  [{ kind: "cordoned" }, "cordoned"],
  [{ kind: "host-port" }, "host port taken"],
  [{ kind: "custom", reason: "did something new" }, "did something new"],
])("shortens %o", (cause, short) => {
  expect(verdictsOf(explanationOf("web-0", [cause])).get("node-1")?.note).toBe(short);
});
