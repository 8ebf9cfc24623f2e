// The rows that need no browser.
import { dump } from "js-yaml";
import { FIRST_VISIT } from "../src/scenario/first-visit.ts";
import { clusterText, describeSize, LARGE, LARGEST, SMALL } from "./clusters.ts";
import { dumpOf } from "./dump.ts";
import type { Cost } from "./jobs.ts";
import type { Measure } from "./measure.ts";
import { realSchedulerSeconds } from "./real-scheduler.ts";
import { duration, type Row, times } from "./table.ts";

function describeCost({ seconds, megabytes }: Cost): string {
  return `${duration(seconds)}, ${Math.round(megabytes)} MB`;
}

function describeGrowth(before: Cost, after: Cost): string {
  const [time, memory] = [times(after.seconds, before.seconds), times(after.megabytes, before.megabytes)];
  return `${describeCost(after)}: ${time} the time, ${memory} the memory`;
}

export async function* sizeRows(measure: Measure): AsyncGenerator<Row> {
  const costs = new Map([SMALL, LARGE].map((size) => [size, measure("simulate", clusterText(size))]));
  for (const [size, cost] of costs) {
    const real = process.env.KUBE_BIN && (await realSchedulerSeconds(size));
    const beside = real ? `; kube-scheduler ${duration(real)}, ${times(real, cost.seconds)} as long` : "";
    yield [describeSize(size), describeCost(cost) + beside, `${size === SMALL ? 40 : 200}× as fast as kube-scheduler`];
  }
  const largest = measure("simulate", clusterText(LARGEST));
  yield [
    describeSize(LARGEST),
    describeGrowth(costs.get(LARGE)!, largest),
    "20× the time of the row above, under 1 GB",
  ];
}

export function* scalingRows(measure: Measure): Generator<Row> {
  const growth = (textFor: (factor: number) => string): string =>
    describeGrowth(measure("simulate", textFor(1)), measure("simulate", textFor(10)));
  const target = "15× the time and memory";
  yield [
    "From 400 to 4,000 workloads of 5 pods, on 1,000 nodes",
    growth((factor) => clusterText({ nodes: 1000, pods: 2000 * factor, replicas: 5 })),
    target,
  ];
  yield [
    "From 5,000 to 50,000 listed pods, on 1,000 nodes",
    growth((factor) => JSON.stringify(dumpOf({ nodes: 1000, pods: 5000 * factor }))),
    target,
  ];
}

export function* readingRows(measure: Measure): Generator<Row> {
  const row = (format: string, text: string, bare: Cost, parser: string, target: string): Row => {
    const cost = measure("read", text);
    const work = `Reading a ${Math.round(text.length / 1e6)} MB ${format} dump`;
    return [work, `${describeCost(cost)}: ${times(cost.seconds, bare.seconds)} ${parser}`, `${target} ${parser}`];
  };
  const json = JSON.stringify(dumpOf({ nodes: 200, pods: 4500 }), null, 4);
  yield row("JSON", json, measure("bareJson", json), "`JSON.parse`", "4×");
  const yaml = dump(dumpOf({ nodes: 400, pods: 10_000 }), { noRefs: true });
  yield row("YAML", yaml, measure("bareYaml", yaml), "js-yaml's own load", "1.5×");
}

export function* oddsRows(measure: Measure): Generator<Row> {
  yield ["1,000 runs of the first visit's scenario", duration(measure("manySeeds", FIRST_VISIT).seconds), "about 1 s"];
}
