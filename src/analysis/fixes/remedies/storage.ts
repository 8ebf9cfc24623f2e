// Claims, classes, and pods that have a node but cannot start there.
import type { PodState } from "../../../cluster/results/cluster-state.ts";
import type { FieldDiagnostic } from "../../../model/diagnostic.ts";
import { type FieldRef, within } from "../../../model/field.ts";
import { ofKind } from "../../../model/objects.ts";
import { listOf } from "../../../model/phrase.ts";
import type { VolumeWait } from "../../../model/volume-wait.ts";
import { HOSTNAME, OS, OUT_OF_SERVICE_TAINT } from "../../../model/well-known.ts";
import { addSteps } from "../../edits/steps.ts";
import { rolloutRemedies } from "./disruption.ts";
import { type FailingRun, nameOf } from "./failing-run.ts";
import { type Remedy, remove, set } from "./remedy.ts";
import { gatheringRemedies } from "./shape.ts";

const MOST_CLASSES = 3;

function waitOf({ index }: PodState, { simulation }: FailingRun): VolumeWait | undefined {
  return simulation.timeline().volumeWaits.findLast(({ pod }) => pod === index);
}

export function waitsForVolume(pods: readonly PodState[], failing: FailingRun): boolean {
  return pods.some((pod) => waitOf(pod, failing));
}

/** For pods that stay Terminating on a node that is down, or whose volumes such pods keep. */
function outOfServiceRemedy(pods: readonly PodState[], failing: FailingRun): Remedy {
  const holding = new Set(
    pods.map((pod) => {
      const wait = waitOf(pod, failing);
      return wait?.kind === "multi-attach" ? wait.node : pod.terminating && pod.node;
    }),
  );
  const down = failing.clusterState.nodes
    .filter(({ name, ready }) => !ready && holding.has(name))
    .map(({ name }) => name);
  if (down.length === 0) return [];
  const taint = { key: OUT_OF_SERVICE_TAINT, value: "nodeshutdown", effect: "NoExecute" } as const;
  return [
    {
      title: `Taint ${listOf(down, 3)} out-of-service`,
      givesUp: `A step by hand, and only once the machine is off: if it still writes, two pods corrupt one disk. kubectl taint nodes ${down.join(" ")} ${taint.key}=${taint.value}:${taint.effect}`,
      changes: addSteps(down.map((node) => ({ taint: { node, ...taint } }))).changes,
    },
  ];
}

function startingRemedies(pod: PodState, failing: FailingRun): Remedy[] {
  const wait = waitOf(pod, failing);
  const template = failing.templateOf(pod);
  if (!wait || !template) return [];
  if (wait.kind === "multi-attach") return wait.nodeIsDown ? [] : gatheringRemedies(template).slice(-1);
  const hostname = failing.clusterState.nodes.find(({ name }) => name === pod.node)?.labels[HOSTNAME];
  const { specField } = template;
  const selecting = {
    title: `Choose the node of ${nameOf(template)} with a nodeSelector in place of nodeName`,
    givesUp: "The scheduler now has a say, so the node must have room and no taint against the pod.",
    changes: [remove(within(specField, "nodeName")), set(within(specField, "nodeSelector", HOSTNAME), hostname)],
  };
  return hostname ? [[selecting]] : [];
}

/** For the pods that a trouble names. */
export function unstartedRemedies(keys: readonly string[], failing: FailingRun): Remedy[] {
  const named = new Set(keys);
  const pods = failing.clusterState.pods.filter(({ key }) => named.has(key));
  return [outOfServiceRemedy(pods, failing), ...pods.slice(-1).flatMap((pod) => startingRemedies(pod, failing))];
}

function waitingForPod(field: FieldRef, failing: FailingRun): Remedy[] {
  const storageClass = failing.objectAt(field);
  if (storageClass?.kind !== "StorageClass") return [];
  const waiting = {
    title: `Set volumeBindingMode of the StorageClass ${storageClass.metadata.name} to WaitForFirstConsumer`,
    givesUp: "The field cannot be edited: delete the class and make it anew. Volumes that exist stay where they are.",
    changes: [set(field, "WaitForFirstConsumer")],
  };
  return [[waiting]];
}

function otherClasses(field: FieldRef, { manifest }: FailingRun): Remedy[] {
  return ofKind(manifest.objects, "StorageClass")
    .slice(0, MOST_CLASSES)
    .map(({ metadata: { name } }) => [
      {
        title: `Ask for the StorageClass ${name}`,
        givesUp:
          "A claim's class cannot be edited: delete the Pending claim, and the StatefulSet if it comes from one, and apply them anew.",
        changes: [set(field, name)],
      },
    ]);
}

function recreating(field: FieldRef, failing: FailingRun): Remedy[] {
  const pod = failing.clusterState.pods.find(
    ({ workload }) => failing.simulation.timeline().workloads[workload]!.source?.object === field.object,
  );
  const template = pod && failing.templateOf(pod);
  return template ? [...rolloutRemedies(template, 1).slice(-1), ...gatheringRemedies(template).slice(-1)] : [];
}

/** `field` is a field of the pod spec. */
function selectingLinux({ object, path }: FieldRef): Remedy[] {
  const field = { object, path: [...path.slice(0, -1), "nodeSelector", OS] };
  const title = `Add the nodeSelector ${OS}: linux`;
  return [[{ title, givesUp: "Nothing, if its images are built for Linux.", changes: [set(field, "linux")] }]];
}

const BY_WARNING: Readonly<Record<string, (field: FieldRef, failing: FailingRun) => Remedy[]>> = {
  "immediate-binding": waitingForPod,
  "no-volume": waitingForPod,
  "unknown-storage-class": otherClasses,
  "no-default-storage-class": otherClasses,
  "shared-disk": recreating,
  "windows-node": selectingLinux,
};

export function warningRemedies({ code, field }: FieldDiagnostic, failing: FailingRun): Remedy[] {
  return (field && BY_WARNING[code]?.(field, failing)) ?? [];
}

/** For a Pending pod whose claim gets no volume. */
export function claimRemedies(failing: FailingRun): Remedy[] {
  const unbound = ["no-volume", "unknown-storage-class", "no-default-storage-class"];
  return failing.simulation.findings
    .filter(({ code }) => unbound.includes(code))
    .flatMap((warning) => warningRemedies(warning, failing));
}
