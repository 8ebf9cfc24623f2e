// Follows Argo Rollouts' utils/replicaset and rollout/bluegreen.go. Pauses and analyses are taken to pass.
import { fieldOf } from "../../model/field.ts";
import { KINDS } from "../../model/kinds.ts";
import type { LabelSelector, PodTemplateSpec } from "../../model/pod.ts";
import type { IntOrPercent, Resource } from "../../model/resource.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import type { Deployment } from "../../model/workloads.ts";
import { templateMetadata } from "../schema/metadata.ts";
import { choice, flag, INT32, integer, list, text } from "../schema/schema.ts";
import { labelSelector } from "../schema/selectors.ts";
import { countOrPercent, replicas, resource } from "../schema/workloads.ts";
import { following, type Links, made, metadataFor, type Operator, open, partialPodSpec, pick } from "./operator.ts";

interface Strategy {
  antiAffinity?: { [REQUIRED]?: object; [PREFERRED]?: { weight: number } };
}

interface Canary extends Strategy {
  maxSurge?: IntOrPercent;
  maxUnavailable?: IntOrPercent;
  steps?: { setWeight?: number }[];
  trafficRouting?: { maxTrafficWeight?: number };
  dynamicStableScale?: boolean;
}

interface Rollout extends Resource<"Rollout"> {
  spec: {
    replicas?: number;
    selector?: LabelSelector;
    template?: Partial<PodTemplateSpec>;
    workloadRef?: { kind?: string; name: string; scaleDown?: string };
    paused?: boolean;
    strategy?: { canary?: Canary; blueGreen?: Strategy };
  };
}

const antiAffinity = open("Keeps new pods off the nodes that have the stable version's.", {
  [REQUIRED]: open("Always.", {}),
  [PREFERRED]: open("Where it can.", { weight: integer("1 to 100.", 1, 100) }, "weight"),
});

const spec = open("The pods that there should be.", {
  replicas,
  selector: labelSelector,
  // Beside a workloadRef, a stored Rollout has a template without containers.
  template: open("What each replica is made from.", { metadata: templateMetadata, spec: partialPodSpec }),
  workloadRef: open(
    "A Deployment whose template it uses.",
    {
      kind: text("Its kind.", undefined, ["Deployment"]),
      name: text("Its name."),
      scaleDown: choice("Whether the Deployment's own pods go.", ["never", "onsuccess", "progressively"]),
    },
    "name",
  ),
  paused: flag("Holds a rollout back."),
  strategy: open("How old pods are replaced by new ones.", {
    blueGreen: open("All the new pods start before any old one stops.", { antiAffinity }),
    canary: open("New pods come a share at a time.", {
      maxSurge: countOrPercent("How many extra pods there may be. Left out, 25%.", INT32),
      maxUnavailable: countOrPercent("How many pods may be missing. Left out, 25%."),
      steps: list("The shares.", open("One step.", { setWeight: integer("The new version's share.") })),
      trafficRouting: open("With it, the old pods stay until the end.", { maxTrafficWeight: integer("The whole.", 1) }),
      dynamicStableScale: flag("With trafficRouting, old pods go as each share is reached."),
      antiAffinity,
    }),
  }),
});

/** The shares, from 0 to 1, that must be up in full before old pods go. Undefined where it rolls as a Deployment does. */
function sharesOf({ blueGreen, canary }: NonNullable<Rollout["spec"]["strategy"]>): number[] | undefined {
  if (!blueGreen && !canary?.trafficRouting) return undefined;
  const whole = canary?.trafficRouting?.maxTrafficWeight ?? 100;
  const steps = canary?.dynamicStableScale ? (canary.steps ?? []) : [];
  return [...steps.flatMap(({ setWeight }) => (setWeight ? Math.min(1, setWeight / whole) : [])), 1];
}

export const rollout: Operator<Rollout> = {
  schema: resource("Argo's Deployment, with canary and blue-green rollouts.", spec),
  make(object, context) {
    const { workloadRef, strategy = {}, replicas, paused } = object.spec;
    const referred =
      workloadRef &&
      context
        .neighbours(workloadRef.kind === "ReplicaSet" ? "ReplicaSet" : "Deployment")
        .find(({ metadata }) => metadata.name === workloadRef.name);
    const template = referred?.spec.template ?? object.spec.template;
    if (!template?.spec?.containers?.length) {
      const lack = workloadRef
        ? `the ${workloadRef.kind ?? "Deployment"} ${workloadRef.name} is not listed`
        : "it has no template";
      context.notModelled(`No pods are made for the Rollout ${object.metadata.name}: ${lack}.`, "spec.workloadRef");
      return [];
    }
    const shares = sharesOf(strategy);
    const [name, chosen] = strategy.blueGreen ? ["blueGreen", strategy.blueGreen] : ["canary", strategy.canary];
    const rollingUpdate = shares
      ? { maxSurge: "100%", maxUnavailable: 0 }
      : pick(strategy.canary, ["maxSurge", "maxUnavailable"]);
    const selector = object.spec.selector ?? referred?.spec.selector ?? { matchLabels: template.metadata?.labels };
    const deployment: Deployment = {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: metadataFor(object, object.metadata.name),
      spec: { replicas, paused, selector, template: { ...template, spec: template.spec }, strategy: { rollingUpdate } },
    };
    const links: Links = {
      "spec.replicas": "spec.replicas",
      "spec.paused": "spec.paused",
      "spec.template": referred ? fieldOf(referred, "spec", "template") : "spec.template",
      "spec.strategy": following(`spec.strategy.${name}`),
      ...(!shares && {
        "spec.strategy.rollingUpdate.maxSurge": "spec.strategy.canary.maxSurge",
        "spec.strategy.rollingUpdate.maxUnavailable": "spec.strategy.canary.maxUnavailable",
      }),
    };
    const apart = chosen?.antiAffinity;
    const workload = made(object, deployment, links, {
      standsFor: { kind: object.kind, row: KINDS["Rollout.argoproj.io"].pods! },
      rollout: { shares, apartFromStable: apart && { weight: apart[PREFERRED]?.weight } },
    });
    const emptiesIt = referred?.kind === "Deployment" && (workloadRef?.scaleDown ?? "never") !== "never";
    return emptiesIt && !context.isRunning
      ? [workload, { ...referred, spec: { ...referred.spec, replicas: 0 } }]
      : [workload];
  },
};
