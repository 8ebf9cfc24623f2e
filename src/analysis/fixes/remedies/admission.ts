// What might get a pod past the API server.
import type { Change } from "../../../manifest/patch.ts";
import { type AdmissionRefusal, unitOf, type WrittenPodSpec } from "../../../model/admission.ts";
import { type FieldRef, within } from "../../../model/field.ts";
import { listOf } from "../../../model/phrase.ts";
import type { Container } from "../../../model/pod.ts";
import { amountOf, formatAmount } from "../../../model/quantity.ts";
import type { WrittenTemplate } from "../../rules/templates.ts";
import { nameOf } from "./failing-run.ts";
import { requestRemedy } from "./pod.ts";
import { doses, type Remedy, remove, set } from "./remedy.ts";

type Refused<By> = Extract<AdmissionRefusal, { by: By }>;

const MIB = 2 ** 20;
const LIMITED = "A container that passes its memory limit is killed, and one at its CPU limit is slowed.";

function containersIn({ spec, specField }: WrittenTemplate): { container: Container; field: FieldRef }[] {
  return (["containers", "initContainers"] as const).flatMap((list) =>
    (spec[list] ?? []).map((container, index) => ({ container, field: within(specField, list, index) })),
  );
}

/** Never less than the amount, as a rounded figure might be. */
function quantityOf(resource: string, amount: number): string {
  const rounded = formatAmount(resource, amount);
  return amountOf(resource, rounded) === amount ? rounded : `${Math.ceil(amount / MIB)}Mi`;
}

/** An old pod gives its share of a quota back before the new one asks for it. */
export function noSurgeRemedy(template: WrittenTemplate): Remedy {
  if (template.owner.kind !== "Deployment") return [];
  const rollingUpdate = { maxSurge: 0, maxUnavailable: 1 };
  return [
    {
      title: `Roll ${nameOf(template)} with maxSurge: 0`,
      givesUp: "One pod is missing throughout a rollout.",
      changes: [set(within(template.ownerField, "spec", "strategy", "rollingUpdate"), rollingUpdate)],
    },
  ];
}

/** `missing` pods are wanted now. A Deployment's next rollout wants one more. */
function quotaRemedies(refusal: Refused<"quota">, template: WrittenTemplate, missing: number): Remedy[] {
  const { name, field, entry, entries } = refusal;
  const least = Math.max(1, missing + Number(template.owner.kind === "Deployment"));
  const raising = [0, ...doses(2 * least)].map((more) => {
    const raised = entries.flatMap(({ entry, hard, used, asked }) => {
      const needed = used + (least + more) * asked;
      return needed > hard ? { entry, to: quantityOf(unitOf(entry), needed) } : [];
    });
    return {
      title: `In the quota ${name}, raise ${listOf(raised.map(({ entry, to }) => `${entry} to ${to}`))}`,
      givesUp: "The namespace may take more of the cluster. Whoever runs the cluster usually sets this.",
      changes: raised.map(({ entry, to }) => set({ object: field.object, path: ["spec", "hard", entry] }, to)),
    };
  });
  return [raising, entry.startsWith("limits.") ? [] : requestRemedy(template, [unitOf(entry)])];
}

/** Only a limit can be supplied, from the request. What a container needs is not ours to guess. */
function limitsRemedy(template: WrittenTemplate, resources: readonly string[], only?: string): Remedy {
  const changes = containersIn(template).flatMap(({ container: { name, resources: own }, field }) =>
    resources.flatMap((resource) => {
      const request = own?.requests?.[resource];
      const isWanted = only ? name === only : own?.limits?.[resource] === undefined;
      return request !== undefined && isWanted ? set(within(field, "resources", "limits", resource), request) : [];
    }),
  );
  return [
    { title: `In ${nameOf(template)}, limit ${listOf(resources)} to what is requested`, givesUp: LIMITED, changes },
  ];
}

function boundRemedies(refusal: Refused<"limit-range">, template: WrittenTemplate): Remedy[] {
  const { bound, resource, allowed, container, of } = refusal;
  const found = containersIn(template).find((one) => one.container.name === container);
  if (!found || of === "ratio" || bound === "maxLimitRequestRatio")
    return [limitsRemedy(template, [resource], container)];
  const value = quantityOf(resource, allowed);
  return [
    [
      {
        title: `In ${nameOf(template)}, set the ${resource} ${of} of ${container} to ${value}`,
        givesUp: bound === "min" ? "Each pod takes more room." : LIMITED,
        changes: [set(within(found.field, "resources", `${of}s`, resource), value)],
      },
    ],
  ];
}

function securityRemedies({ name, field, level }: Refused<"pod-security">, template: WrittenTemplate): Remedy[] {
  const { securityContext }: WrittenPodSpec = template.spec;
  const ofPod = within(template.specField, "securityContext");
  const changes: Change[] = [
    set(within(ofPod, "runAsNonRoot"), true),
    ...(securityContext?.seccompProfile ? [] : [set(within(ofPod, "seccompProfile"), { type: "RuntimeDefault" })]),
    ...containersIn(template).flatMap(({ field }) => [
      set(within(field, "securityContext", "allowPrivilegeEscalation"), false),
      set(within(field, "securityContext", "capabilities", "drop"), ["ALL"]),
    ]),
  ];
  const hardening = {
    title: `Give ${nameOf(template)} the securityContext that the restricted level asks for`,
    givesUp: "Its images must run as a user other than root, and without capabilities. Only running them shows that.",
    changes,
  };
  const lowering = ["baseline", "privileged"].map((lower) => ({
    title: `Enforce the ${lower} level in the namespace ${name}`,
    givesUp: "Every pod there may do more to its node.",
    changes: [set(field, lower)],
  }));
  return [level === "restricted" ? [hardening] : [], lowering];
}

export function admissionRemedies(refusal: AdmissionRefusal, template: WrittenTemplate, missing: number): Remedy[] {
  switch (refusal.by) {
    case "quota":
      return quotaRemedies(refusal, template, missing);
    case "quota-unstated":
      return [limitsRemedy(template, [...new Set(refusal.entries.map(unitOf))])];
    case "claim-size":
      return [];
    case "default-limit":
      return [limitsRemedy(template, [refusal.resource], refusal.container)];
    case "limit-range":
      return boundRemedies(refusal, template);
    case "pod-security":
      return securityRemedies(refusal, template);
    case "runtime-class": {
      const { conflict, field, name } = refusal;
      const [title, givesUp] = conflict
        ? [`Take ${conflict} out of the nodeSelector of ${nameOf(template)}`, "The RuntimeClass chooses the nodes."]
        : [`Run ${nameOf(template)} on the default runtime`, `Whatever isolation ${name} was to give.`];
      return [[{ title, givesUp, changes: [remove(conflict ? within(field, conflict) : field)] }]];
    }
  }
}
