import { describe, expect, it } from "vitest";
import type { PodSpec } from "../../model/pod.ts";
import { PREFERRED, REQUIRED, ZONE } from "../../model/well-known.ts";
import { type Lines, type ReadBack, readBack } from "./read-back.ts";
import { deployment, node, run, runningPod, term, textOf } from "./scenario.fixture.ts";

const CLUSTER = [
  node("n1", "a", { disk: "ssd" }),
  node("n2", "a"),
  node("n3", "b"),
  node("n4", "c", {}, [{ key: "gpu", effect: "NoSchedule" }]),
  runningPod("cache", { app: "cache" }, { nodeName: "n1" }),
];
const SSD = { matchExpressions: [{ key: "disk", operator: "In" as const, values: ["ssd"] }] };

function readingsOf(spec: Partial<PodSpec>, lines?: Lines): ReadBack[] {
  const { manifest, simulation } = run(textOf(...CLUSTER, deployment("web", spec, { replicas: 4 })));
  return readBack(manifest, simulation.clusterState(), lines);
}

describe("a rule read back", () => {
  it.each<[Partial<PodSpec>, string, string]>([
    [
      { affinity: { podAffinity: { [REQUIRED]: [term({ app: "cache" }, ZONE)] } } },
      "Must share a zone with a pod that has app=cache in namespace default.",
      "1 pod in 1 zone",
    ],
    [
      { affinity: { podAntiAffinity: { [REQUIRED]: [{ ...term({ app: "web" }), namespaceSelector: {} }] } } },
      "Must not share a node with a pod that has app=web in any namespace.",
      "3 pods on 3 nodes, 1 pending",
    ],
    [
      {
        affinity: {
          podAffinity: {
            [PREFERRED]: [{ weight: 7, podAffinityTerm: { ...term({ app: "cache" }), namespaces: ["data"] } }],
          },
        },
      },
      "Prefers to share a node with pods that have app=cache in namespace data: +7 for each.",
      "0 pods",
    ],
    [
      { affinity: { nodeAffinity: { [PREFERRED]: [{ weight: 5, preference: SSD }] } } },
      "Prefers a node with disk=ssd: +5, counted once.",
      "1 of 4 nodes",
    ],
    [{ nodeSelector: { [ZONE]: "a" } }, `Must run on a node with ${ZONE}=a.`, "2 of 4 nodes"],
    [
      {
        topologySpreadConstraints: [{ ...term({ app: "web" }, ZONE), maxSkew: 1, whenUnsatisfiable: "DoNotSchedule" }],
      },
      "Must spread pods that have app=web in namespace default over zones: none may get more than 1 ahead of the emptiest.",
      "2 pods in 2 zones, 2 pending",
    ],
    [
      { tolerations: [{ key: "gpu", operator: "Exists" }] },
      "May run on a node with the taint gpu of any value, but is not drawn to it.",
      "1 tainted node",
    ],
  ])("says what it means and matches: %#", (spec, sentence, summary) => {
    expect(readingsOf(spec)).toMatchObject([{ owner: "default/web", sentence, summary }]);
  });

  it("reaches every node of a domain that holds one of its pods", () => {
    const [reading] = readingsOf({ affinity: { podAffinity: { [REQUIRED]: [term({ app: "cache" }, ZONE)] } } });
    expect(reading?.pods.map(({ key }) => key)).toEqual(["default/cache"]);
    expect(reading?.nodes.map(({ name }) => name)).toEqual(["n1", "n2"]);
  });

  it("can be asked for by line", () => {
    const spec: Partial<PodSpec> = { nodeSelector: { disk: "ssd" }, tolerations: [{ operator: "Exists" }] };
    const { endLine } = readingsOf(spec)[0]!.location;
    expect(readingsOf(spec, { first: endLine, last: endLine }).map(({ kind }) => kind)).toEqual(["nodeSelector"]);
  });
});
