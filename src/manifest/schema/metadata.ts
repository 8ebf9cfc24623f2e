import type { Condition, ObjectMeta, OwnerReference } from "../../model/pod.ts";
import { annotations } from "./annotations.ts";
import { DNS_LABEL, DNS_SUBDOMAIN, LABEL_KEY, LABEL_VALUE, NOT_EMPTY, orEmpty, TIMESTAMP } from "./formats.ts";
import { dictionary, flag, list, type Schema, struct, text } from "./schema.ts";

export function labels(description: string): Schema {
  return dictionary(description, text("", LABEL_VALUE), { keys: LABEL_KEY });
}

/** Here null takes a label off. */
export function labelChanges(description: string): Schema {
  return dictionary(description, text("", LABEL_VALUE), { keys: LABEL_KEY, nullable: true });
}

const ownerReference = struct<OwnerReference>(
  "An object that this one belongs to.",
  {
    apiVersion: text("The owner's API group and version."),
    kind: text("The owner's kind.", NOT_EMPTY),
    name: text("The owner's name, in the same namespace.", NOT_EMPTY),
    controller: flag("Whether this owner is the one that replaces it."),
  },
  { required: ["kind", "name"], unread: "uid blockOwnerDeletion" },
);

const BOOKKEEPING =
  "uid resourceVersion generation generateName selfLink finalizers managedFields deletionGracePeriodSeconds clusterName";

const FIELDS = {
  name: text("Unique among the objects of this kind in its namespace.", DNS_SUBDOMAIN),
  namespace: text("Left out, it is default.", orEmpty(DNS_LABEL)),
  labels: labels("What selectors and affinity terms find this object by."),
  annotations,
  ownerReferences: list("A listed pod is a workload's replica only through these.", ownerReference),
  creationTimestamp: text("When it was made. Left out, it is new.", TIMESTAMP),
  deletionTimestamp: text("Set while it is terminating.", TIMESTAMP),
};

export const metadata = struct<ObjectMeta>("Its name and labels.", FIELDS, { required: ["name"], unread: BOOKKEEPING });

export const optionalMetadata = struct<ObjectMeta>("Its name and labels.", FIELDS, { unread: BOOKKEEPING });

export const templateMetadata = struct(
  "What each pod is given.",
  { labels: labels("What selectors and affinity terms find these pods by."), annotations },
  { unread: `${BOOKKEEPING} ${Object.keys(FIELDS).join(" ")}` },
);

export const TYPE_FIELDS = {
  apiVersion: text("The API group and version of the kind."),
  kind: text("What sort of object this is."),
};

const condition = struct<Condition>(
  "One thing that is or is not so.",
  {
    type: text("What it is about.", undefined, ["Ready", "PodScheduled"]),
    status: text("In quotes.", undefined, ["True", "False", "Unknown"]),
    reason: text("One word for why."),
    message: text("For PodScheduled, the scheduler's own words."),
    lastTransitionTime: text("When it last changed.", TIMESTAMP),
  },
  {
    required: ["type", "status"],
    unread: "*",
    // Any other message may quote a container's output.
    prune: ({ message, ...rest }) => (rest.type === "PodScheduled" && message ? { ...rest, message } : rest),
  },
);

const READ_CONDITIONS =
  /^(Ready|PodScheduled|PodResizePending|DisruptionTarget|Complete|Failed|\w+Pressure|NetworkUnavailable)$/;

/** Only those that say that something has failed, in a controller's words. */
export const failureConditions = list<Condition>(
  "What has gone wrong, as the cluster reports it.",
  { ...condition, prune: undefined },
  {
    prune(all) {
      const failed = all.filter(({ type, status, reason }) =>
        type === "ReplicaFailure"
          ? status === "True"
          : reason === "SyncFailed" || reason === "ProgressDeadlineExceeded",
      );
      return failed.length > 0 ? failed : undefined;
    },
  },
);

export const conditions = list<Condition>("Its state, as the cluster reports it.", condition, {
  prune: (all) => all.filter(({ type }) => READ_CONDITIONS.test(type)),
});
