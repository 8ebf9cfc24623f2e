// Follows PodRequests in k8s.io/component-helpers/resource/helpers.go.

import type { Container, PodSpec } from "../model/pod.ts";
import { type Amounts, amountsOf } from "../model/quantity.ts";
import type { Traits } from "../model/traits.ts";
import type { PodTemplate } from "./pod.ts";

const NONE: Amounts = new Map();

/** What scoring assumes of a container that leaves a request out. */
const ASSUMED: Amounts = new Map([
  ["cpu", 100],
  ["memory", 200 * 1024 * 1024],
]);

export function isSidecar({ restartPolicy }: Container): boolean {
  return restartPolicy === "Always";
}

function add(sum: Map<string, number>, amounts: Amounts): Map<string, number> {
  for (const [resource, amount] of amounts) sum.set(resource, (sum.get(resource) ?? 0) + amount);
  return sum;
}

function raise(peak: Map<string, number>, amounts: Amounts): void {
  for (const [resource, amount] of amounts) peak.set(resource, Math.max(peak.get(resource) ?? 0, amount));
}

function requestsOfContainer({ resources }: Container, assumed: Amounts): Map<string, number> {
  const requests = amountsOf(resources?.requests);
  for (const [resource, amount] of assumed) if (!requests.has(resource)) requests.set(resource, amount);
  return requests;
}

/** The larger of what the containers need while running and while any init container runs. */
export function containerRequests({ containers, initContainers = [] }: PodSpec, assumed = NONE): Map<string, number> {
  const running = new Map<string, number>();
  const startup = new Map<string, number>();
  for (const container of initContainers) {
    const own = requestsOfContainer(container, assumed);
    if (isSidecar(container)) add(running, own);
    else raise(startup, add(own, running));
  }
  for (const container of containers) add(running, requestsOfContainer(container, assumed));
  raise(running, startup);
  return running;
}

function podRequests(spec: PodSpec, podLevel: Amounts, assumed: Amounts): Amounts {
  const requests = containerRequests(spec, assumed);
  for (const [resource, amount] of podLevel) requests.set(resource, amount);
  return spec.overhead ? add(requests, amountsOf(spec.overhead)) : requests;
}

function statesBoth({ resources }: Container): boolean {
  return resources?.requests?.cpu !== undefined && resources.requests.memory !== undefined;
}

/** As calculateResource in pkg/scheduler/framework/types.go had it: sidecars count only while the pod starts. */
function withoutSidecars(spec: PodSpec, requests: Amounts): Amounts {
  const sum = containerRequests({ containers: spec.containers }, ASSUMED);
  const started = new Map<string, number>();
  for (const container of spec.initContainers ?? []) {
    const own = requestsOfContainer(container, NONE);
    const running = isSidecar(container) ? add(started, own) : add(own, started);
    raise(sum, new Map([...ASSUMED, ...running]));
  }
  add(sum, amountsOf(spec.overhead));
  return new Map([...requests, ...[...sum].filter(([resource]) => ASSUMED.has(resource))]);
}

export function requestsOf(
  spec: PodSpec,
  { scoresSidecarsOnNode }: Traits,
): Pick<PodTemplate, "requests" | "nonZeroRequests" | "incomingNonZeroRequests"> {
  const podLevel = spec.resources ? amountsOf(spec.resources.requests) : NONE;
  const requests = podRequests(spec, podLevel, NONE);
  if (podLevel.size === 0) {
    const assumesNothing = spec.containers.every(statesBoth) && (spec.initContainers?.every(statesBoth) ?? true);
    const incoming = assumesNothing ? requests : podRequests(spec, NONE, ASSUMED);
    const overlooksSidecars = !scoresSidecarsOnNode && spec.initContainers?.some(isSidecar);
    const nonZeroRequests = overlooksSidecars ? withoutSidecars(spec, incoming) : incoming;
    return { requests, nonZeroRequests, incomingNonZeroRequests: incoming };
  }
  const absentFromPod = new Map([...ASSUMED].filter(([resource]) => !requests.has(resource)));
  return {
    requests,
    nonZeroRequests: podRequests(spec, podLevel, absentFromPod),
    incomingNonZeroRequests: podRequests(spec, NONE, ASSUMED),
  };
}
