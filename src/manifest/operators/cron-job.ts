import type { Resource } from "../../model/resource.ts";
import type { Job } from "../../model/workloads.ts";
import { flag, struct } from "../schema/schema.ts";
import { jobSpec, resource } from "../schema/workloads.ts";
import { made, metadataFor, type Operator } from "./operator.ts";

interface CronJob extends Resource<"CronJob"> {
  spec: { suspend?: boolean; jobTemplate: Pick<Job, "spec"> };
}

export const cronJob: Operator<CronJob> = {
  schema: resource(
    "Starts a Job on a schedule. It runs here as one Job.",
    struct<CronJob["spec"]>(
      "What to run.",
      {
        suspend: flag("While true, it starts no Job."),
        jobTemplate: struct(
          "What each Job is made from.",
          { spec: jobSpec },
          { required: ["spec"], unread: "metadata" },
        ),
      },
      {
        required: ["jobTemplate"],
        unread:
          "concurrencyPolicy failedJobsHistoryLimit schedule startingDeadlineSeconds successfulJobsHistoryLimit timeZone",
      },
    ),
  ),
  make(object, { isRunning }) {
    // A dump lists the Jobs that run at that moment. To start all the others at once would show another cluster.
    if (object.spec.suspend || isRunning) return [];
    const metadata = metadataFor(object, object.metadata.name);
    const job: Job = { apiVersion: "batch/v1", kind: "Job", metadata, spec: object.spec.jobTemplate.spec };
    return [made(object, job, { spec: "spec.jobTemplate.spec" })];
  },
};
