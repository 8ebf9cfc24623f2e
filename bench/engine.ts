// The rows that need no browser.
import { dump } from "js-yaml";
import { importDump } from "../src/manifest/dumps/import.ts";
import { FIRST_VISIT } from "../src/scenario/first-visit.ts";
import { clusterText, describeSize, LARGE, LARGEST, listOf, rolloutText, SMALL } from "./clusters.ts";
import { dumpItems, dumpJson } from "./dump.ts";
import type { Bench } from "./measure.ts";
import { realSchedulerSeconds } from "./real-scheduler.ts";
import { type Cost, describeCost, describeGrowth, duration, type Row, times } from "./table.ts";

export async function* sizeRows({ measure }: Bench): AsyncGenerator<Row> {
  const costs = new Map([SMALL, LARGE].map((size) => [size, measure("simulate", clusterText(size))]));
  for (const [size, cost] of costs) {
    const real = process.env.KUBE_BIN && (await realSchedulerSeconds(size));
    const warm = measure("simulateWarm", clusterText(size));
    const beside = real
      ? `; kube-scheduler ${duration(real)}, ${times(real, cost.seconds)} and ${times(real, warm.seconds)} as long`
      : "";
    const measured = `${describeCost(cost)}, or ${duration(warm.seconds)} warm${beside}`;
    yield [describeSize(size), measured, `${size === SMALL ? 40 : 200}× as fast as kube-scheduler`];
  }
  const largest = measure("simulate", clusterText(LARGEST));
  yield [
    describeSize(LARGEST),
    describeGrowth(costs.get(LARGE)!, largest),
    "20× the time of the row above, under 1 GB",
  ];
}

export function* scalingRows({ measure }: Bench): Generator<Row> {
  const growth = (textFor: (factor: number) => string): string =>
    describeGrowth(measure("simulate", textFor(1)), measure("simulate", textFor(10)));
  const target = "15× the time and memory";
  yield [
    "From 400 to 4,000 workloads of 5 pods, on 1,000 nodes",
    growth((factor) => clusterText({ nodes: 1000, pods: 2000 * factor, replicas: 5 })),
    target,
  ];
  yield [
    "From 2,500 to 25,000 listed pods",
    growth((factor) => JSON.stringify(listOf([...dumpItems(100 * factor)]))),
    target,
  ];
  for (const kind of ["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet"] as const)
    yield [
      `Rolling a ${kind} pod by pod, from 500 to 5,000`,
      growth((factor) => rolloutText(kind, 500 * factor)),
      target,
    ];
}

export function* readingRows({ measure }: Bench): Generator<Row> {
  const row = (format: string, text: string, bare: Cost, parser: string, target: string): Row => {
    const cost = measure("read", text);
    const work = `Reading a ${Math.round(text.length / 1e6)} MB ${format} dump`;
    return [work, `${describeCost(cost)}: ${times(cost.seconds, bare.seconds)} ${parser}`, `${target} ${parser}`];
  };
  const json = [...dumpJson(100)].join("");
  yield row("JSON", json, measure("bareJson", json), "`JSON.parse`", "4×");
  const yaml = dump(listOf([...dumpItems(100)]), { noRefs: true, skipInvalid: true });
  yield row("YAML", yaml, measure("bareYaml", yaml), "js-yaml's own load", "1.5×");
}

export function* oddsRows({ measure }: Bench): Generator<Row> {
  yield ["1,000 runs of the first visit's scenario", duration(measure("manySeeds", FIRST_VISIT).seconds), "about 1 s"];
}

export function* keystrokeRows({ measure }: Bench): Generator<Row> {
  for (const [nodes, target] of [
    [300, "110 ms"],
    [1000, "560 ms"],
  ] as const) {
    const { dump = "" } = importDump([{ name: "dump", text: JSON.stringify(listOf([...dumpItems(nodes)])) }]);
    yield [
      `A keystroke over ${nodes.toLocaleString("en")} imported nodes`,
      duration(measure("keystroke", dump).seconds),
      target,
    ];
  }
}
