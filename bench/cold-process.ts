// Does one job on one file, with nothing warmed up, and prints its cost.
import { readFileSync } from "node:fs";
import { JOBS, type Job } from "./jobs.ts";
import type { Cost } from "./table.ts";

const [job, path] = process.argv.slice(2) as [Job, string];
const text = readFileSync(path, "utf8");
const start = performance.now();
const timed = JOBS[job](text) ?? { seconds: (performance.now() - start) / 1000 };
const cost: Cost = { ...timed, megabytes: process.resourceUsage().maxRSS / 1024 };
console.log(JSON.stringify(cost));
