import { describe, expect, it } from "vitest";
import { simulate } from "../../api/index.ts";
import { importDump } from "../../manifest/dumps/import.ts";
import { ZONE } from "../../model/well-known.ts";
import { apartFrom, pod, podSpec, pool, scenario, textOf, workload } from "../objects.fixture.ts";

const ROOM = { allocatable: { cpu: 4, memory: "8Gi", pods: 110 } };
const node = (name, status = {}, spec = {}) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, uid: name, resourceVersion: "1", creationTimestamp: "2026-01-01T00:00:00Z" },
  spec,
  status: { ...ROOM, ...status },
});
const nodesOn = (...versions) => versions.map((kubeletVersion, i) => node(`n${i}`, { nodeInfo: { kubeletVersion } }));
const on = (scheduler, ...objects) => simulate(textOf(scenario({ scheduler }), ...objects));
const messagesOf = ({ diagnostics }) => diagnostics.map(({ message }) => message);

describe("the release of the nodes", () => {
  it("is noted where the run follows another", () => {
    expect(simulate(textOf(...nodesOn("v1.31.4-eks-2d5f260"))).diagnostics).toMatchObject([
      { severity: "info", message: expect.stringMatching(/run Kubernetes 1\.31, and this run follows 1\.34.*"1\.31"/) },
    ]);
    expect(messagesOf(on("1.31", ...nodesOn("v1.31.4-eks-2d5f260")))).toEqual([]);
  });

  it.each([
    [["v1.30.3+k3s1"], "1.30", "The nodes run Kubernetes 1.30, so the scenario follows it."],
    [["v1.32.1", "v1.33.0-gke.1"], "1.33", "The newest nodes run Kubernetes 1.33, so the scenario follows it."],
    [["v1.27.9"], "1.29", "The nodes run Kubernetes 1.27, so the scenario follows the nearest release, 1.29."],
    [["v1.40.0"], "1.37", "The nodes run Kubernetes 1.40, so the scenario follows the nearest release, 1.37."],
  ])("is taken from an import of %s", (versions, version, message) => {
    const text = JSON.stringify({ apiVersion: "v1", kind: "List", items: nodesOn(...versions) });
    expect(importDump([{ name: "nodes.json", text }]).release).toEqual({ version, message });
  });

  it("gives way to a scenario that is opened with them", () => {
    const nodes = {
      name: "nodes.json",
      text: JSON.stringify({ apiVersion: "v1", kind: "List", items: nodesOn("v1.30.3") }),
    };
    expect(
      importDump([nodes, { name: "s.yaml", text: textOf(scenario({ scheduler: "1.36" })) }]).release,
    ).toBeUndefined();
  });

  it("may be written as a number", () => {
    const text = "apiVersion: affinity-playground/v1\nkind: Scenario\nspec: { scheduler: 1.30 }\n---\n";
    expect(messagesOf(simulate(text + textOf(...nodesOn("v1.30.3"))))).toEqual([]);
  });
});

describe("a field that the release lacks", () => {
  const rolling = (maxUnavailable) =>
    workload("StatefulSet", "db", 4, podSpec(), { updateStrategy: { rollingUpdate: { maxUnavailable } } });

  it.each([
    [
      "1.30",
      pod("p", podSpec(apartFrom("p", { matchLabelKeys: ["track"] }))),
      /matchLabelKeys .*: choose 1\.31 or later/,
    ],
    ["1.33", pod("p", podSpec({ resources: { requests: { cpu: 1 } } })), /pod-level resources: choose 1\.34/],
    ["1.34", pod("p", podSpec({ volumes: [{ name: "v", image: { reference: "m" } }] })), /image volumes: choose 1\.35/],
    ["1.36", rolling(2), /maxUnavailable: choose 1\.37/],
    [
      "1.37",
      pod("p", podSpec({ schedulingGroup: { podGroupName: "g" } })),
      /1\.36 with the feature gate GenericWorkload/,
    ],
    [
      "1.37",
      pod("p", podSpec({ tolerations: [{ key: "k", operator: "Gt", value: "1" }] })),
      /refuses Gt and Lt .* 1\.35/,
    ],
    [
      "1.37",
      workload("StatefulSet", "db", 1, podSpec(), { updateStrategy: { type: "Recreate" } }),
      /StatefulSetRecreateStrategy/,
    ],
    ["1.37", node("x", {}, { podPreemptionPolicy: {} }), /podPreemptionPolicy/],
  ])("is warned of on %s, with the release that it needs: %#", (scheduler, object, message) => {
    expect(on(scheduler, pool(2), object).diagnostics).toContainEqual(
      expect.objectContaining({ severity: "warning", message: expect.stringMatching(message) }),
    );
  });

  it("passes in silence if it does not bear on placement", () => {
    const volumes = [{ name: "v", emptyDir: { mode: 511 } }];
    expect(
      messagesOf(
        on(
          "1.34",
          { ...node("x", { declaredFeatures: ["A"] }), metadata: { name: "x" } },
          pod("p", podSpec({ volumes })),
        ),
      ),
    ).toEqual([]);
  });

  it("takes effect from that release on", () => {
    const order = (scheduler) => {
      const run = simulate(
        textOf(scenario({ scheduler, steps: [{ restart: { workload: "db" } }] }), pool(2), rolling("50%")),
      );
      return run.decisions
        .slice(4)
        .map(({ pod }) => pod.at(-1))
        .join("");
    };
    expect([order("1.36"), order("1.37")]).toEqual(["3210", "2301"]);
  });
});

it("keeps a pod off a node that does not declare a feature that it needs, from 1.36", () => {
  const rules = [{ action: "RestartAllContainers", exitCodes: { operator: "In", values: [1] } }];
  const restarts = pod("p", {
    containers: [{ name: "c", image: "i", restartPolicy: "Never", restartPolicyRules: rules }],
  });
  const declaring = node("new", { declaredFeatures: ["RestartAllContainersOnContainerExits"] });
  expect(on("1.36", node("old"), restarts).decisions[0].message).toContain(
    "1 node(s) didn't match Pod's required features",
  );
  expect(on("1.36", node("old"), declaring, restarts).decisions[0].node).toBe("new");
  expect(on("1.36", pool(1), restarts).decisions[0].node).toBe("n-1");
  expect(on("1.35", node("old"), restarts).decisions[0].node).toBe("old");
});

it("owns up to a selector of the labels that 1.35 copies from the node", () => {
  const zoned = pod("p", podSpec(apartFrom("p", { labelSelector: { matchLabels: { [ZONE]: "a" } } })));
  const codes = (scheduler) => on(scheduler, pool(1), zoned).diagnostics.map(({ code }) => code);
  expect(codes("1.35")).toContain("not-modelled");
  expect(codes("1.34")).not.toContain("not-modelled");
});
