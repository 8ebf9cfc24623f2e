// A trial in a branch equals the same steps run from the text, and leaves nothing behind.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { custom } from "../src/analysis/ending.fixture.ts";
import { withSpec } from "../src/analysis/run/rerun.ts";
import { dipsOf } from "../src/analysis/safety/availability.ts";
import { lessons } from "../src/api/index.ts";
import { differences, stateOf } from "../src/cluster/live-cluster.fixture.ts";
import type { LiveCluster } from "../src/cluster/live-cluster.ts";
import { pool, textOf, workload } from "../src/cluster/objects.fixture.ts";
import type { Simulation } from "../src/cluster/results/simulation.ts";
import { Refusal } from "../src/cluster/state/refusal.ts";
import { simulateObjects, startCluster } from "../src/cluster/whole-engine.ts";
import { readManifest } from "../src/manifest/read.ts";
import { isError } from "../src/model/diagnostic.ts";
import { mix } from "../src/model/hash.ts";
import { poolNameOf } from "../src/model/machine.ts";
import { isWorkload, type KubeObject, specOf } from "../src/model/objects.ts";
import type { Step } from "../src/model/scenario.ts";
import { finish, type Task } from "../src/model/task.ts";
import type { Deployment } from "../src/model/workloads.ts";
import { zoneOf } from "../src/scheduler/node.ts";
import { readRecordings } from "./recording.ts";

const FOLDER = join(import.meta.dirname, "recordings");
const ROUNDS = 2;
/** Scenarios taken from each file of recordings, so that whatever is recorded is branched too. */
const SCENARIOS = Number(process.env.BRANCHING_SCENARIOS ?? 6);
const LONGEST = 30_000;

/** A step that could be taken on the cluster as it is. */
function anyStep({ plane: { cluster, objects } }: LiveCluster, lot: number): Step {
  let draws = 0;
  const pick = <Item>(items: readonly Item[]): Item | undefined => items[(mix(lot, draws++) >>> 0) % items.length];
  const { name: node = "", labels = {} } = pick(cluster.nodes())?.state ?? {};
  const { namespace, name } = pick(cluster.owners.filter(({ record }) => record.kind !== "Pod"))?.record ?? {};
  const workload = `${namespace}/${name}`;
  const pool = poolNameOf({ pool: pick(cluster.nodes())?.state.pool ?? null, labels }) ?? undefined;
  const zone = zoneOf(labels);
  const pod = pick(cluster.journal.pods.filter(({ gone }) => !gone))?.key;
  const applied = structuredClone(pick(objects.filter(isWorkload)));
  if (applied) applied.spec.template.spec.containers[0]!.image = `changed:${lot}`;
  const steps: (Step | undefined | "")[] = [
    name && { restart: { workload } },
    name && { scale: { workload, replicas: pick([0, 1, 4, 9])! } },
    applied && { apply: applied },
    pod && { delete: { pod } },
    zone && { fail: { zone } },
    { drain: { node } },
    { drain: { node } },
    { fail: { node } },
    { recover: { node } },
    { delete: { node } },
    { taint: { node, key: "repair", effect: pick(["NoExecute", "NoSchedule", "PreferNoSchedule"] as const)! } },
    { label: { node, labels: { [pick(Object.keys(labels)) ?? "pool"]: null } } },
    { wait: "20m" },
    pool && { upgrade: { pool, provider: pick(["gke", "eks", undefined] as const) } },
    pool && { resize: { pool, count: pick([1, 5])! } },
    objects.some(({ kind }) => kind === "DeschedulerPolicy") ? { deschedule: {} } : undefined,
  ];
  return pick(steps.filter((step) => typeof step === "object"))!;
}

function told(simulation: Simulation): unknown {
  return { outcome: simulation.outcome, timeline: simulation.timeline() };
}

/** Plays a step, holds it against a run from the objects, and goes on in nested branches. */
function* tryOut(
  cluster: LiveCluster,
  objects: readonly KubeObject[],
  seed: number,
  earlier: Step[],
  lot: number,
  depth: number,
): Task<void> {
  const before = stateOf(cluster);
  const step = anyStep(cluster, lot);
  const steps = [...earlier, step];
  const about = JSON.stringify(steps).slice(0, 500);
  const afresh = finish(simulateObjects(withSpec(objects, { steps }), { seed }));
  const result = yield* cluster.branch(function* () {
    const { playedStep, impacts } = yield* cluster.play(step);
    expect(told(cluster.simulation()), about).toEqual(told(afresh));
    for (const [workload, { before, fewest, after }] of dipsOf(afresh.timeline(), playedStep.start, (index) => index))
      expect(impacts.get(workload) ?? cluster.untouched(workload), about).toMatchObject({ before, fewest, after });
    // From the text, a wait would take over the time that a failure lets pass.
    if (depth > 0 && !("fail" in step))
      for (const turn of [1, 2]) yield* tryOut(cluster, objects, seed, steps, mix(lot, turn), depth - 1);
  });
  expect(result instanceof Refusal, about).toBe(afresh.findings.some(isError));
  expect(differences(before, stateOf(cluster)), `left behind by ${about}`).toEqual([]);
}

function holds(text: string): void {
  const { objects, diagnostics } = readManifest(text);
  if (diagnostics.some(isError)) return;
  const { steps: written = [] } = specOf(objects);
  const steps = written.slice(0, written.findLastIndex((step) => !("fail" in step)) + 1);
  const cluster = startCluster(objects);
  const found = stateOf(cluster);
  for (let seed = 1; seed <= ROUNDS; seed++) {
    const count = seed === 1 ? 0 : steps.length;
    const round = cluster.branch(function* () {
      yield* cluster.playScenario({ seed }, count);
      for (const turn of [1, 2])
        yield* tryOut(cluster, objects, seed, steps.slice(0, count), mix(text.length + turn, seed), 1);
    });
    finish(round);
    expect(differences(found, stateOf(cluster)), "left behind by the scenario").toEqual([]);
  }
}

describe("a branched trial equals a run from the text", () => {
  test.each(lessons.map(({ id, text }) => [id, text]))("lesson %s", (_, text) => holds(text));

  const { spec } = workload("Deployment", "web", 3) as Deployment;
  test.each([
    ["a Job", workload("Job", "work", undefined, undefined, { parallelism: 4, backoffLimit: 1 })],
    ["a Rollout", custom("argoproj.io/v1alpha1", "Rollout", "web", { ...spec, strategy: { blueGreen: {} } })],
    ["a database", custom("postgresql.cnpg.io/v1", "Cluster", "pg", { instances: 3 })],
    ["a Kafka", custom("kafka.strimzi.io/v1beta2", "Kafka", "bus", { kafka: { replicas: 3 } })],
  ])("%s", (_, object) => {
    for (const count of [3, 4, 5]) holds(textOf(pool(count, { zones: ["a", "b", "c"] }), object));
  });

  test.each(readdirSync(FOLDER))("%s", (file) => {
    const sources = readRecordings(join(FOLDER, file)).flatMap(({ source }) => (source.length < LONGEST ? source : []));
    const stride = Math.ceil(sources.length / SCENARIOS);
    for (const source of sources.filter((_, index) => index % stride === 0)) holds(source);
  });
});
