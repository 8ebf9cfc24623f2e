import { describe, expect, it } from "vitest";
import { applyEdits, patch } from "../../manifest/patch.ts";
import type {
  NodeSelectorTerm,
  PodAffinityTerm,
  PodSpec,
  Requirement,
  TopologySpreadConstraint,
} from "../../model/pod.ts";
import { API_VERSION } from "../../model/scenario.ts";
import { BETA_ZONE, HOSTNAME, REQUIRED, ZONE } from "../../model/well-known.ts";
import { deployment, node, run, runningPod, steps, term, textOf } from "./scenario.fixture.ts";
import type { RuleWarning } from "./warning.ts";
import { ruleWarnings } from "./warnings.ts";

type Spec = Partial<PodSpec>;

const NODES = [node("n1", "a", { disk: "ssd", tier: "gold" }), node("n2", "b", { disk: "ssd" }), node("n3", "b")];
const GPU = node("gpu", "c", { accelerator: "t4" }, [{ key: "gpu", effect: "NoSchedule" }]);
const POOL = { apiVersion: API_VERSION, kind: "NodePool", metadata: { name: "spare" } };
const EMPTY_POOL = { ...POOL, spec: { count: 0, max: 2, node: { labels: { rack: "r1" } } } };

const near = (...terms: PodAffinityTerm[]): Spec => ({ affinity: { podAffinity: { [REQUIRED]: terms } } });
const apart = (...terms: PodAffinityTerm[]): Spec => ({ affinity: { podAntiAffinity: { [REQUIRED]: terms } } });
const where = (...matchExpressions: Requirement[]): PodAffinityTerm => ({
  labelSelector: { matchExpressions },
  topologyKey: HOSTNAME,
});
const is = (key: string, value: string, operator: Requirement["operator"] = "In"): Requirement => ({
  key,
  operator,
  values: [value],
});
const onAnyOf = (...requirements: Requirement[]): Spec => {
  const nodeSelectorTerms = requirements.map((requirement): NodeSelectorTerm => ({ matchExpressions: [requirement] }));
  return { affinity: { nodeAffinity: { [REQUIRED]: { nodeSelectorTerms } } } };
};
const spread = (rest: Partial<TopologySpreadConstraint> = {}): Spec => ({
  topologySpreadConstraints: [
    { maxSkew: 1, whenUnsatisfiable: "DoNotSchedule", ...term({ app: "web" }, ZONE), ...rest },
  ],
});
const web = (spec: Spec, labels = {}): object => deployment("web", spec, { labels });
const TOLERANT: Spec = { tolerations: [{ key: "gpu", operator: "Exists" }] };
const RESTART = steps({ restart: { workload: "web" } });
const CACHE = deployment("cache");

function warningsIn(text: string, dump?: string): RuleWarning[] {
  const { manifest, simulation } = run(text, dump);
  return ruleWarnings(manifest, simulation);
}

describe("a mistake is warned of, and its mend cures it", () => {
  it.each<[string, object[], string, string | undefined]>([
    ["a misspelt value", [CACHE, web(near(term({ app: "cahce" })))], "selector-matches-nothing", "Select app=cache"],
    ["another key", [CACHE, web(near(term({ name: "cache" })))], "selector-matches-nothing", "Select app=cache"],
    ["a misspelt key", [CACHE, web(near(where(is("ap", "cache"))))], "selector-matches-nothing", "Select app=cache"],
    ["a label that nothing is near", [CACHE, web(near(term({ app: "queue" })))], "selector-matches-nothing", undefined],
    ["a term without a selector", [web(apart({ topologyKey: HOSTNAME }))], "selector-matches-nothing", undefined],
    [
      "another namespace",
      [deployment("cache", {}, { namespace: "data" }), web(near(term({ app: "cache" })))],
      "selector-matches-nothing",
      "Look in namespace data",
    ],
    ["a misspelt node label", [web({ nodeSelector: { disk: "sdd" } })], "selector-matches-no-node", "Select disk=ssd"],
    ["a zone that is not there", [web(onAnyOf(is(ZONE, "d")))], "selector-matches-no-node", undefined],
    ["the old zone label", [web(apart(term({ app: "web" }, BETA_ZONE)))], "unknown-topology-key", `Use ${ZONE}`],
    ["a key that nothing is near", [web(spread({ topologyKey: "rack" }))], "unknown-topology-key", undefined],
    [
      "demands in separate terms",
      [web(onAnyOf(is("disk", "ssd"), is("tier", "gold")))],
      "node-terms-are-ored",
      "Join them in one term",
    ],
    [
      "exclusions in separate terms",
      [web(onAnyOf(is(HOSTNAME, "n1", "NotIn"), is(HOSTNAME, "n2", "NotIn")))],
      "node-terms-are-ored",
      "Join them in one term",
    ],
    [
      "two partners",
      [CACHE, deployment("db"), web(near(term({ app: "cache" }), term({ app: "db" })))],
      "terms-need-one-pod",
      undefined,
    ],
    [
      "a spread without a selector",
      [web(spread({ labelSelector: undefined }))],
      "spread-without-selector",
      "Select app=web",
    ],
    ["a tainted zone", [GPU, web(spread())], "spread-counts-tainted-nodes", "Set nodeTaintsPolicy: Honor"],
    [
      "a rolled spread",
      [web(spread()), RESTART],
      "spread-counts-old-revisions",
      "Add pod-template-hash to matchLabelKeys",
    ],
    [
      "an old revision that is listed",
      [runningPod("old", { app: "web", rev: "r1" }, { nodeName: "n1" }), web(spread(), { rev: "r2" })],
      "spread-counts-old-revisions",
      "Add rev to matchLabelKeys",
    ],
    ["a toleration alone", [GPU, web(TOLERANT)], "toleration-does-not-attract", "Add nodeSelector accelerator=t4"],
    [
      "DoesNotExist for empty nodes",
      [web(apart(where({ key: "app", operator: "DoesNotExist" })))],
      "does-not-exist-selects-pods",
      undefined,
    ],
  ])("%s", (_, objects, code, title) => {
    const text = textOf(...NODES, ...objects);
    const warnings = warningsIn(text);
    expect(warnings.map((warning) => [warning.code, warning.mend?.title])).toEqual([[code, title]]);
    const mended = warnings[0]?.mend && patch(text, warnings[0].mend.changes);
    if (mended) expect("edits" in mended && warningsIn(applyEdits(text, mended.edits))).toEqual([]);
  });
});

describe("a sound rule is left alone", () => {
  it.each<[string, object[]]>([
    ["a selector that matches", [CACHE, web(near(term({ app: "cache" })))]],
    ["a partner scaled to nothing", [deployment("cache", {}, { replicas: 0 }), web(apart(term({ app: "cache" })))]],
    ["keeping away from others when there are none", [web(apart(where(is("app", "web", "NotIn"))))]],
    ["a node label that exists", [web({ nodeSelector: { disk: "ssd" } })]],
    ["a pool that the autoscaler can grow", [EMPTY_POOL, web({ nodeSelector: { rack: "r1" } })]],
    ["a key that one node has", [web(apart(term({ app: "web" }, "tier")))]],
    ["true alternatives", [web(onAnyOf(is(ZONE, "a"), is(ZONE, "b")))]],
    ["old and new names of a label", [web(onAnyOf(is(ZONE, "a"), is(BETA_ZONE, "a")))]],
    ["two terms that one pod meets", [CACHE, web(near(term({ app: "cache" }), term({ app: "cache" }, ZONE)))]],
    ["a spread that is not rolled", [web(spread())]],
    [
      "a tainted node in a zone with others",
      [node("n4", "a", {}, [{ key: "gpu", effect: "NoSchedule" }]), web(spread())],
    ],
    ["a tainted zone that is not selected", [GPU, web({ ...spread(), nodeSelector: { disk: "ssd" } })]],
    ["a rolled spread by revision", [web(spread({ matchLabelKeys: ["pod-template-hash"] })), RESTART]],
    ["a toleration with a selector", [GPU, web({ ...TOLERANT, nodeSelector: { accelerator: "t4" } })]],
    [
      "a toleration of a taint that comes later",
      [web(TOLERANT), steps({ taint: { node: "n1", key: "gpu", effect: "NoExecute" } })],
    ],
    ["a toleration of a taint that no node has", [web(TOLERANT)]],
    ["DoesNotExist beside a label", [web(apart(where(is("app", "web"), { key: "canary", operator: "DoesNotExist" })))]],
    ["a running pod's rule", [runningPod("old", {}, { nodeName: "n1", ...near(term({ app: "gone" })) })]],
  ])("%s", (_, objects) => {
    expect(warningsIn(textOf(...NODES, ...objects))).toEqual([]);
  });

  it("an imported workload's rule", () => {
    const items = [...NODES, web(apart(term({ app: "gone" })))];
    expect(warningsIn("", JSON.stringify({ apiVersion: "v1", kind: "List", items }))).toEqual([]);
  });
});
