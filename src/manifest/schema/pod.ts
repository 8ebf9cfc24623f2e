import type { Pod } from "../../model/objects.ts";
import type { Container, ContainerPort, PodSpec, PodTemplateSpec } from "../../model/pod.ts";
import { CONTAINER_ADMISSION_FIELDS, POD_ADMISSION_FIELDS } from "./admission.ts";
import { affinity, spreadConstraints } from "./affinity.ts";
import { DNS_LABEL, DNS_SUBDOMAIN, LABEL_KEY, orEmpty } from "./formats.ts";
import { labels, metadata, TYPE_FIELDS, templateMetadata } from "./metadata.ts";
import { podStatus, withoutSettledResources } from "./pod-status.ts";
import { resourceList, resourceRequirements } from "./resources.ts";
import {
  choice,
  described,
  distinct,
  flag,
  INT32,
  integer,
  list,
  struct,
  text,
  type ValidationContext,
} from "./schema.ts";
import { tolerations } from "./taints.ts";
import { volumes } from "./volumes.ts";

/** For a pod that is written without one. Its image does nothing, and runs anywhere. */
export const STAND_IN_CONTAINER = { name: "app", image: "registry.k8s.io/pause:3.10" };

const port = struct<ContainerPort>(
  "A port that the container listens on.",
  {
    containerPort: integer("The port in the pod. With hostNetwork it is also taken on the node.", 1, 65535),
    hostPort: integer("A port taken on the node, which only one pod there can have.", 0, 65535),
    hostIP: text("The node's address to take it on. Left out, all of them."),
    protocol: choice("Left out, TCP.", ["TCP", "UDP", "SCTP"]),
  },
  { required: ["containerPort"], unread: "name" },
);

const container = struct<Container>(
  "One program in the pod.",
  {
    name: text("Unique within the pod.", DNS_LABEL),
    image: text("Nodes that already hold the image score a little higher."),
    resources: resourceRequirements,
    ...CONTAINER_ADMISSION_FIELDS,
    ports: list("Only ports taken on the node affect placement.", port),
    restartPolicy: choice("Always makes an init container a sidecar, whose requests add to the pod's.", [
      "Always",
      "OnFailure",
      "Never",
    ]),
    restartPolicyRules: list(
      "What the kubelet does when the container exits.",
      struct(
        "A rule.",
        {
          action: choice("RestartAllContainers needs a node that declares that feature.", [
            "Restart",
            "RestartAllContainers",
          ]),
        },
        { unread: "exitCodes" },
      ),
    ),
  },
  {
    required: ["name"],
    unread: `args command env envFrom imagePullPolicy resizePolicy
      stdin stdinOnce terminationMessagePath terminationMessagePolicy
      tty volumeDevices volumeMounts workingDir`,
  },
);

export const preemptionPolicy = choice("Whether pods of lower priority are evicted to make room.", [
  "PreemptLowerPriority",
  "Never",
]);

function checkContainers({ containers, initContainers = [], hostNetwork }: PodSpec, context: ValidationContext): void {
  if (containers.length === 0) context.refuse("A pod needs at least one container.", ["containers"]);
  if (context.fromCluster) return;
  initContainers.forEach(({ name }, index) => {
    if (containers.some((other) => other.name === name))
      context.refuse(`A container is also named ${name}.`, ["initContainers", index, "name"]);
  });
  const taken = new Set<string>();
  containers.forEach(({ ports = [] }, index) => {
    ports.forEach(({ containerPort, hostPort, hostIP = "", protocol = "TCP" }, portIndex) => {
      if (!hostPort) return;
      const path = ["containers", index, "ports", portIndex, "hostPort"];
      if (hostNetwork && hostPort !== containerPort)
        context.refuse("With hostNetwork, hostPort must equal containerPort.", path);
      const address = `${protocol} ${hostIP}:${hostPort}`;
      if (taken.has(address)) context.refuse(`The pod takes host port ${hostPort} twice.`, path);
      taken.add(address);
    });
  });
}

const byName = { rule: distinct<{ name: string }>("The name", ({ name }) => name) };

export const podSpec = struct<PodSpec>(
  "What the pod runs, and the rules for where.",
  {
    containers: list("Their requests add up to the pod's.", container, byName),
    affinity,
    topologySpreadConstraints: spreadConstraints,
    nodeSelector: labels("The node must have all of these labels."),
    tolerations,
    initContainers: list("They run first, one at a time, so only the largest request counts.", container, byName),
    resources: described("Requests for the whole pod, in place of the sum of its containers'.", resourceRequirements),
    overhead: resourceList("What the runtime itself takes, added to the requests."),
    nodeName: text("Puts the pod on this node without asking the scheduler.", orEmpty(DNS_SUBDOMAIN)),
    volumes,
    os: struct("What its images are built for. The scheduler does not read this.", {
      name: choice("Only a nodeSelector on kubernetes.io/os keeps it off other nodes.", ["linux", "windows"]),
    }),
    hostNetwork: flag("Takes each container port on the node itself."),
    priority: integer("Higher goes first and may evict lower. Usually set from priorityClassName.", -INT32 - 1),
    priorityClassName: text("The PriorityClass that gives the pod its priority.", orEmpty(DNS_SUBDOMAIN), [
      "system-cluster-critical",
      "system-node-critical",
    ]),
    preemptionPolicy,
    runtimeClassName: text("A RuntimeClass, which may add overhead, a node selector and tolerations.", DNS_SUBDOMAIN),
    schedulerName: text("The scheduler profile that places it. Left out, default-scheduler."),
    schedulingGates: list(
      "While there is one, the scheduler does not try the pod.",
      struct("A gate.", { name: text("Who holds the pod back.", LABEL_KEY) }, { required: ["name"] }),
      byName,
    ),
    resourceClaims: list(
      "Devices that the pod claims. They are not modelled.",
      struct("A claim.", { name: text("Its name in the pod.") }, { required: ["name"], unread: "*" }),
    ),
    workloadRef: struct("The gang that it is placed with, in 1.35. It needs a feature gate.", {}, { unread: "*" }),
    schedulingGroup: struct("The gang that it is placed with. It needs a feature gate.", {}, { unread: "*" }),
    evictionResponders: list(
      "Who has a say in its eviction. It needs a feature gate.",
      struct("One.", {}, { unread: "*" }),
    ),
    ...POD_ADMISSION_FIELDS,
  },
  {
    required: ["containers"],
    unread: `automountServiceAccountToken dnsConfig dnsPolicy enableServiceLinks
      ephemeralContainers hostAliases hostname hostnameOverride imagePullSecrets
      readinessGates restartPolicy serviceAccount serviceAccountName setHostnameAsFQDN
      shareProcessNamespace subdomain terminationGracePeriodSeconds`,
    rule: checkContainers,
  },
);

export const podTemplate = struct<PodTemplateSpec>(
  "What each replica is made from.",
  { metadata: templateMetadata, spec: podSpec },
  { required: ["spec"] },
);

export const pod = struct<Pod>(
  "One pod. With spec.nodeName it is there from the start; without, it is scheduled.",
  { ...TYPE_FIELDS, metadata, spec: podSpec, status: podStatus },
  { required: ["metadata", "spec"], prune: withoutSettledResources },
);
