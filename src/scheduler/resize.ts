// Follows staging/src/k8s.io/component-helpers/resource/helpers.go.
import type { Container, ContainerStatus, PodSpec, PodStatus, ResourceList } from "../model/pod.ts";
import { type Amounts, amountOf } from "../model/quantity.ts";
import type { Traits } from "../model/traits.ts";
import { RESIZE_INFEASIBLE, RESIZE_PENDING } from "../model/well-known.ts";
import type { PodTemplate } from "./pod.ts";
import { requestsOf } from "./requests.ts";

function largest(lists: readonly (ResourceList | undefined)[]): ResourceList {
  const most = new Map<string, ResourceList[string]>();
  for (const [resource, quantity] of lists.flatMap((list) => Object.entries(list ?? {})))
    if (!most.has(resource) || amountOf(resource, quantity) > amountOf(resource, most.get(resource)!))
      most.set(resource, quantity);
  return Object.fromEntries(most);
}

type Reported = Pick<ContainerStatus, "resources" | "allocatedResources">;
type Choice = (wanted: ResourceList | undefined, reported: Reported) => ResourceList | undefined;

function withRequests(spec: PodSpec, status: PodStatus, choose: Choice, podLevel: boolean): PodSpec {
  const statuses = [...(status.containerStatuses ?? []), ...(status.initContainerStatuses ?? [])];
  const resized = (container: Container): Container => {
    const reported = statuses.find(({ name }) => name === container.name);
    if (!reported?.resources) return container;
    return { ...container, resources: { requests: choose(container.resources?.requests, reported) } };
  };
  return {
    ...spec,
    containers: spec.containers.map(resized),
    // An init container that has run to its end cannot be resized.
    initContainers: spec.initContainers?.map((init) => (init.restartPolicy === "Always" ? resized(init) : init)),
    resources:
      podLevel && spec.resources && status.resources
        ? { requests: choose(spec.resources.requests, status) }
        : spec.resources,
  };
}

/** The specs whose largest requests are what a pod on a node counts for. An infeasible resize will never be made. */
function specsWeighed(spec: PodSpec, status: PodStatus, traits: Traits): PodSpec[] {
  const podLevel = traits.InPlacePodLevelResourcesVerticalScaling === true;
  const infeasible = status.conditions?.some(
    ({ type, reason }) => type === RESIZE_PENDING && reason === RESIZE_INFEASIBLE,
  );
  const actual: Choice = (_, { resources }) => resources?.requests;
  const allocated: Choice = (_, { resources, allocatedResources }) => allocatedResources ?? resources?.requests;
  if (traits.resizeTakesLargestTotal)
    return [
      ...(infeasible ? [] : [spec]),
      ...[actual, allocated].map((one) => withRequests(spec, status, one, podLevel)),
    ];
  const most: Choice = (wanted, reported) =>
    largest([infeasible ? undefined : wanted, actual(wanted, reported), allocated(wanted, reported)]);
  return [withRequests(spec, status, most, podLevel)];
}

function peak(all: readonly Amounts[]): Amounts {
  const most = new Map<string, number>();
  for (const [resource, amount] of all.flatMap((amounts) => [...amounts]))
    most.set(resource, Math.max(amount, most.get(resource) ?? 0));
  return most;
}

/** The template of a listed pod, weighed by what its status says that it has. */
export function resized(template: PodTemplate, status: PodStatus | undefined, traits: Traits): PodTemplate {
  const reports = ({ resources }: Reported): boolean => resources !== undefined;
  if (!status || !traits.InPlacePodVerticalScaling) return template;
  if (!reports(status) && !status.containerStatuses?.some(reports) && !status.initContainerStatuses?.some(reports))
    return template;
  const totals = specsWeighed(template.spec, status, traits).map((spec) => requestsOf(spec, traits));
  return {
    ...template,
    requests: peak(totals.map(({ requests }) => requests)),
    nonZeroRequests: peak(totals.map(({ nonZeroRequests }) => nonZeroRequests)),
  };
}
