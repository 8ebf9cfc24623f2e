// Does one job on one file, with nothing warmed up, and prints its cost.
import { readFileSync } from "node:fs";
import { type Cost, JOBS, type Job } from "./jobs.ts";

const [job, path] = process.argv.slice(2) as [Job, string];
const text = readFileSync(path, "utf8");
const start = performance.now();
JOBS[job](text);
const cost: Cost = { seconds: (performance.now() - start) / 1000, megabytes: process.resourceUsage().maxRSS / 1024 };
console.log(JSON.stringify(cost));
