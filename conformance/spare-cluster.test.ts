// A run on the cluster that an earlier text has left equals a run from the text alone.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { dumpItems } from "../bench/dump.ts";
import { lessons } from "../src/api/index.ts";
import { apartFrom, ownedBy, pod, podSpec, scenario, textOf, workload } from "../src/cluster/objects.fixture.ts";
import type { Simulation } from "../src/cluster/results/simulation.ts";
import { SpareCluster } from "../src/cluster/spare-cluster.ts";
import { simulateObjects } from "../src/cluster/whole-engine.ts";
import { readManifest } from "../src/manifest/read.ts";
import { isError } from "../src/model/diagnostic.ts";
import { isWorkload, type KubeObject } from "../src/model/objects.ts";
import { finish } from "../src/model/task.ts";
import { readRecordings } from "./recording.ts";

const FOLDER = join(import.meta.dirname, "recordings");
const SCENARIOS = Number(process.env.BRANCHING_SCENARIOS ?? 6);
const LONGEST = 30_000;

function told(simulation: Simulation): unknown {
  const { outcome, findings } = simulation;
  const last = outcome.decisions.length - 1;
  const explanation = last >= 0 ? simulation.explain(last) : undefined;
  const breakdowns = explanation?.nodes.slice(0, 3).map(({ name }) => simulation.breakdown(last, name));
  return { outcome, findings, timeline: simulation.timeline(), explanation, breakdowns };
}

const objectsOf = (...objects: object[]) => readManifest(textOf(...objects)).objects.filter(isWorkload);

const ADDED = [
  objectsOf(workload("Deployment", "extra", 3, podSpec(apartFrom("web")))),
  ...["100m", "1"].map((cpu) => objectsOf(workload("DaemonSet", "other/extra", undefined, podSpec({}, cpu)))),
  objectsOf(workload("Deployment", "extra", 9, podSpec({ priority: 1000 }, "3")), workload("StatefulSet", "extra", 2)),
];

/** It keeps the workloads before it from counting as new. */
const LISTED_LAST = readManifest(textOf(pod("last"))).objects.filter(({ kind }) => kind === "Pod");

function edited(object: KubeObject, replicas: number): KubeObject {
  if (object.kind !== "Deployment") return object;
  const spec = { ...structuredClone(object.spec), replicas };
  if (replicas > 1) spec.template.spec.containers[0]!.resources = { requests: { cpu: "123m" } };
  return { ...object, spec };
}

function holds(text: string): void {
  const { objects, diagnostics } = readManifest(text);
  if (diagnostics.some(isError)) return;
  const last = objects.findLast(isWorkload);
  const versions: (readonly KubeObject[])[] = [
    ...ADDED.map((added) => [...objects, ...added]),
    objects.filter((object) => object !== last),
    ...[1, 7].map((replicas) => [...objects.map((object) => edited(object, replicas)), ...LISTED_LAST]),
    [...objects, ...LISTED_LAST],
    objects,
    readManifest(text).objects,
  ];
  const spare = new SpareCluster();
  for (const [index, version] of versions.entries()) {
    const { simulation, release } = finish(spare.run(version));
    expect(told(simulation), `version ${index}`).toEqual(told(finish(simulateObjects(version))));
    release();
  }
}

describe("a run on a spare cluster equals a run from the text", () => {
  test.each(lessons.map(({ id, text }) => [id, text]))("lesson %s", (_, text) => holds(text));

  test("a dump", () => holds(textOf(...dumpItems(6), scenario({ steps: [{ drain: { node: "node-1" } }] }))));

  test.each(readdirSync(FOLDER))("%s", (file) => {
    const sources = readRecordings(join(FOLDER, file)).flatMap(({ source }) => (source.length < LONGEST ? source : []));
    const stride = Math.ceil(sources.length / SCENARIOS);
    for (const source of sources.filter((_, index) => index % stride === 0)) holds(source);
  });
});

describe("a spare cluster", () => {
  const dump = JSON.stringify({ apiVersion: "v1", kind: "List", items: [...dumpItems(3)] });
  const over = (...objects: object[]) => readManifest(textOf(...objects), { dump }).objects;
  const web = (replicas: number) => workload("Deployment", "web", replicas);
  const nodesOf = ({ simulation }) => simulation.timeline().nodes;

  test("is lent to one run at a time, and only while the rest of the text is the same", () => {
    const spare = new SpareCluster();
    const [first, second] = [1, 2].map((replicas) => finish(spare.run(over(web(replicas)))));
    expect(nodesOf(second)).not.toBe(nodesOf(first));
    const nodes = nodesOf(first);
    first.release();
    const third = finish(spare.run(over(web(3))));
    expect(nodesOf(third)).toBe(nodes);
    third.release();
    expect(nodesOf(finish(spare.run(over(web(3), scenario({ scheduler: "1.30" })))))).not.toBe(nodes);
  });

  test("serves each edit of an imported Deployment that is autoscaled", () => {
    const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "app-1" };
    const spec = { scaleTargetRef, minReplicas: 2, maxReplicas: 6 };
    const range = { apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata: { name: "app-1" }, spec };
    const spare = new SpareCluster();
    const clusters = [1, 4, 9].map((replicas) => {
      const objects = over(range, workload("Deployment", "app-1", replicas, podSpec({}, `${replicas}00m`)));
      const run = finish(spare.run(objects));
      expect(told(run.simulation)).toEqual(told(finish(simulateObjects(objects))));
      run.release();
      return nodesOf(run);
    });
    expect(new Set(clusters).size).toBe(1);
  });

  test("drops a warning once the Deployment is mended", () => {
    const listed = pod("web-abc-0", podSpec({ nodeName: "node-0" }), ownedBy("ReplicaSet", "web-abc", { app: "web" }));
    const spare = new SpareCluster();
    const warnings = [{ priorityClassName: "typo" }, {}].map((spec) => {
      const run = finish(spare.run(over(workload("Deployment", "web", 1, podSpec(spec)), listed)));
      run.release();
      return run.simulation.findings.filter(({ code }) => code === "unknown-priority-class").length;
    });
    expect(warnings).toEqual([1, 0]);
  });

  test("is whole after a run that was cut short", () => {
    const spare = new SpareCluster();
    const cut = spare.run(over(web(500)));
    expect([cut.next().done, cut.next().done]).toEqual([false, false]);
    cut.return(undefined);
    const objects = over(web(2));
    expect(told(finish(spare.run(objects)).simulation)).toEqual(told(finish(simulateObjects(objects))));
  });
});
