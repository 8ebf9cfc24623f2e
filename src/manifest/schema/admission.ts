// What only admission reads: quotas, and the fields of the Pod Security Standards.
import { type Handler, namesHost, type SecurityContext } from "../../model/admission.ts";
import type { ResourceQuota } from "../../model/quota.ts";
import { metadata, TYPE_FIELDS } from "./metadata.ts";
import { resourceList } from "./resources.ts";
import { choice, flag, integer, list, type Schema, struct, text } from "./schema.ts";

const scopeName = choice("The sort of pod or claim.", [
  "Terminating",
  "NotTerminating",
  "BestEffort",
  "NotBestEffort",
  "PriorityClass",
  "CrossNamespacePodAffinity",
  "VolumeAttributesClass",
]);

const scope = struct(
  "One sort that it counts.",
  {
    scopeName,
    operator: choice("How the values are compared.", ["In", "NotIn", "Exists", "DoesNotExist"]),
    values: list("Names of priority classes.", text("")),
  },
  { required: ["scopeName", "operator"] },
);

export const resourceQuota = struct<ResourceQuota>(
  "Caps what the pods and claims of its namespace ask for in all. A pod beyond it is never made.",
  {
    ...TYPE_FIELDS,
    metadata,
    spec: struct<NonNullable<ResourceQuota["spec"]>>("The caps, and what they count.", {
      hard: resourceList("The most of each: pods, requests.cpu, limits.memory, requests.storage and so on."),
      scopes: list("It counts only pods of all these sorts.", scopeName),
      scopeSelector: struct("The same, with values.", { matchExpressions: list("All must hold.", scope) }),
    }),
    status: struct("Its state.", { used: resourceList("What is in use, listed here or not.") }, { unread: "hard" }),
  },
  { required: ["metadata"] },
);

function profile(description: string): Schema {
  const type = choice("Unconfined is none.", ["RuntimeDefault", "Localhost", "Unconfined"]);
  return struct(description, { type }, { unread: "*" });
}

const eitherContext = struct<SecurityContext>(
  "A namespace's Pod Security level may refuse the pod for these.",
  {
    privileged: flag("The baseline level forbids it."),
    allowPrivilegeEscalation: flag("The restricted level needs false."),
    runAsNonRoot: flag("The restricted level needs true."),
    runAsUser: integer("The restricted level forbids 0."),
    procMount: choice("The baseline level forbids Unmasked.", ["Default", "Unmasked"]),
    capabilities: struct("Linux capabilities.", {
      add: list("The baseline level allows only the runtime's usual ones.", text("")),
      drop: list("The restricted level needs ALL.", text("", undefined, ["ALL"])),
    }),
    seccompProfile: profile("The restricted level needs one."),
    appArmorProfile: profile("The baseline level forbids Unconfined."),
    seLinuxOptions: struct(
      "The baseline level allows only a container's usual type.",
      { type: text("The type."), user: text("The user."), role: text("The role.") },
      { unread: "*" },
    ),
    windowsOptions: struct("For Windows.", { hostProcess: flag("The baseline level forbids it.") }, { unread: "*" }),
    sysctls: list(
      "The baseline level allows only a few.",
      struct("A kernel setting.", { name: text("Its name.") }, { unread: "*" }),
    ),
  },
  { unread: "*" },
);

/** A pod and a container each have only some of these fields. */
function contextWithout(names: string): Schema {
  const fields = [...eitherContext.fields].filter(([name]) => !names.split(" ").includes(name));
  return { ...eitherContext, fields: new Map(fields) };
}

const securityContext = contextWithout("sysctls");

const target = struct(
  "Where it connects.",
  { host: text("The baseline Pod Security level forbids one.") },
  { unread: "*" },
);

const handler = struct<Handler>(
  "A probe or a hook. The run takes it to succeed.",
  { httpGet: target, tcpSocket: target },
  { unread: "*", prune: (all) => (namesHost(all) ? all : undefined) },
);

export const CONTAINER_ADMISSION_FIELDS = {
  securityContext,
  livenessProbe: handler,
  readinessProbe: handler,
  startupProbe: handler,
  lifecycle: struct<Record<"postStart" | "preStop", Handler>>(
    "What runs as it starts and stops.",
    { postStart: handler, preStop: handler },
    { unread: "*", prune: (all) => (namesHost(all.postStart) || namesHost(all.preStop) ? all : undefined) },
  ),
};

export const POD_ADMISSION_FIELDS = {
  securityContext: contextWithout("privileged allowPrivilegeEscalation procMount capabilities"),
  hostPID: flag("The baseline Pod Security level forbids it."),
  hostIPC: flag("The baseline Pod Security level forbids it."),
  hostUsers: flag("False gives the pod users of its own."),
  activeDeadlineSeconds: integer("Puts the pod in a quota's Terminating scope.", 1),
};
