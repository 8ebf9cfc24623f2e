// Follows pkg/controller/job/job_controller.go. A Job's pods are taken to run for the whole scenario.
import { within } from "../../model/field.ts";
import { hashText } from "../../model/hash.ts";
import type { Pod as PodObject } from "../../model/objects.ts";
import { bareName, plural } from "../../model/phrase.ts";
import type { Stuck } from "../../model/timeline.ts";
import type { FailureAction, Job } from "../../model/workloads.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import { type ClusterPod, isActive, type Work } from "../state/pods-and-nodes.ts";
import { Controller, type Definition, type Revision, recordOf } from "./controller.ts";
import { isCurrent, revisionOf, withLabels } from "./revision.ts";
import { firstToGo } from "./scale-down.ts";
import { describeUnavailable } from "./stuck.ts";

export const COMPLETION_INDEX = "batch.kubernetes.io/job-completion-index";
export const DEFAULT_BACKOFF_LIMIT = 6;

function indexOf({ metadata }: PodObject): number {
  return Number(metadata.labels?.[COMPLETION_INDEX] ?? -1);
}

/** From a list such as `1,3-5`. */
function isListed(index: number, indexes = ""): boolean {
  return indexes.split(",").some((range) => {
    const [first, last = first] = range.split("-");
    return range !== "" && index >= Number(first) && index <= Number(last);
  });
}

/** No exit code is known, so only rules on the DisruptionTarget condition can match. A plain delete does not set it. */
function actionFor({ spec }: Job, { removedFor }: ClusterPod): FailureAction {
  const rule = spec.podFailurePolicy?.rules.find(({ onPodConditions }) =>
    onPodConditions?.some(({ type, status = "True" }) => type === "DisruptionTarget" && status === "True"),
  );
  return rule && removedFor !== "deleted" ? rule.action : "Count";
}

export class JobController extends Controller {
  private definition: Definition<Job>;
  private revision: Revision;
  private parallelism: number;
  private readonly succeeded: number;
  /** The pods that hold a place, each with its completion index. */
  private readonly running = new Map<ClusterPod, number>();
  private failures: number;
  private readonly failuresByIndex = new Map<number, number>();
  /** Why the Job, or one of its indexes, is given up. */
  private failure: { reason: string; setting: string; isFinal: boolean } | undefined;

  constructor(plane: ControlPlane, definition: Definition<Job>, found: readonly PodObject[], succeeded: number) {
    super(plane, recordOf(definition));
    const { spec, status } = definition.object;
    this.definition = definition;
    this.revision = revisionOf(definition, 1);
    this.parallelism = spec.parallelism ?? 1;
    this.succeeded = Math.max(status?.succeeded ?? 0, succeeded);
    this.failures = status?.failed ?? 0;
    for (const object of found) {
      const pod = this.adopt(object, 1);
      if (this.holdsPlace(pod)) this.running.set(pod, indexOf(object));
    }
    this.parallelism = Math.max(this.parallelism, this.activePods().length);
  }

  desired(): number {
    const { spec, status } = this.definition.object;
    const hasEnded = status?.conditions?.some(
      ({ type, status }) => (type === "Complete" || type === "Failed") && status === "True",
    );
    if (spec.suspend || hasEnded || this.failure?.isFinal) return 0;
    // Without completions, one success means that the work is running out: the others finish, and none is added.
    if (spec.completions === undefined) return this.succeeded > 0 ? this.running.size : this.parallelism;
    const givenUp = [...this.failuresByIndex.keys()].filter((index) => this.isGivenUp(index)).length;
    return Math.max(0, Math.min(this.parallelism, spec.completions - this.succeeded - givenUp));
  }

  override scale(parallelism: number): void {
    this.parallelism = parallelism;
  }

  override restart(): void {
    for (const pod of this.activePods()) this.plane.cluster.deletePod(pod, "deleted");
  }

  override apply(definition: Definition<Job>): void {
    this.definition = definition;
    this.parallelism = definition.object.spec.parallelism ?? 1;
    if (!isCurrent(definition, this.revision, this.plane.admission))
      this.revision = revisionOf(definition, this.revision.number + 1);
  }

  override stuck(): Stuck | undefined {
    const about = (setting: string, reason: string, pods: string[]): Stuck => {
      const field = this.definition.source && within(this.definition.source, "spec", setting);
      return { kind: "replacement", subject: this.key, reason, setting, field, pods };
    };
    if (this.failure) return about(this.failure.setting, this.failure.reason, []);
    const stopping = [...this.running.keys()].find(({ terminating, node }) => terminating && !node?.state.ready);
    if (!stopping) return undefined;
    const setting = this.definition.object.spec.podFailurePolicy ? "podFailurePolicy" : "podReplacementPolicy";
    const reason = `${describeUnavailable(stopping)}, and under its ${setting} the Job replaces only a pod that has stopped`;
    return about(setting, reason, [stopping.key]);
  }

  *sync(): Work {
    const { cluster } = this.plane;
    for (const [pod, index] of this.running) if (!this.holdsPlace(pod)) this.countFailure(pod, index);
    const [active, wanted] = [this.activePods(), this.desired()];
    for (const pod of firstToGo(active, active.length - wanted, cluster)) {
      // The Job's own deletions are no failures.
      this.running.delete(pod);
      cluster.deletePod(pod, "scaled-down");
    }
    this.refusal = undefined;
    const { spec, status } = this.definition.object;
    const taken = new Set(this.running.values());
    const isOpen = (index: number): boolean =>
      !taken.has(index) && !this.isGivenUp(index) && !isListed(index, status?.completedIndexes);
    for (let index = 0; this.running.size < wanted && !this.refusal; index++)
      if (spec.completionMode !== "Indexed") yield this.create();
      else if (index >= (spec.completions ?? wanted)) return;
      else if (isOpen(index)) yield this.create(index);
  }

  private holdsPlace(pod: ClusterPod): boolean {
    const { podReplacementPolicy, podFailurePolicy } = this.definition.object.spec;
    return podReplacementPolicy === "Failed" || podFailurePolicy ? !pod.gone : isActive(pod);
  }

  private isGivenUp(index: number): boolean {
    const { backoffLimitPerIndex = Infinity } = this.definition.object.spec;
    return (this.failuresByIndex.get(index) ?? 0) > backoffLimitPerIndex;
  }

  private countFailure(pod: ClusterPod, index: number): void {
    const { object } = this.definition;
    const { backoffLimitPerIndex: perIndex, maxFailedIndexes = Infinity } = object.spec;
    const { backoffLimit = perIndex === undefined ? DEFAULT_BACKOFF_LIMIT : Infinity } = object.spec;
    const action = actionFor(object, pod);
    this.running.delete(pod);
    if (action === "Ignore" || this.failure?.isFinal) return;
    this.failures++;
    if (perIndex !== undefined)
      this.failuresByIndex.set(index, action === "FailIndex" ? Infinity : (this.failuresByIndex.get(index) ?? 0) + 1);

    const lost = `losing ${bareName(pod.key)}`;
    if (action === "FailJob") {
      const reason = `${lost} fails the Job for good, as its podFailurePolicy says`;
      this.failure = { setting: "podFailurePolicy", reason, isFinal: true };
    } else if (this.failures > backoffLimit) {
      const reason = `${lost} makes ${plural(this.failures, "failure")} against a backoffLimit of ${backoffLimit}, so the Job fails for good`;
      this.failure = { setting: "backoffLimit", reason, isFinal: true };
    } else if (this.isGivenUp(index)) {
      const isFinal =
        [...this.failuresByIndex.keys()].filter((other) => this.isGivenUp(other)).length > maxFailedIndexes;
      this.failure = { setting: "backoffLimitPerIndex", reason: `${lost} fails index ${index} for good`, isFinal };
    }
  }

  private create(index?: number): void {
    const { revision } = this;
    const { name } = this.record;
    const uid = revision.template.metadata?.labels?.["controller-uid"] ?? (hashText(this.key) >>> 0).toString(16);
    const labels = {
      "job-name": name,
      "batch.kubernetes.io/job-name": name,
      "controller-uid": uid,
      "batch.kubernetes.io/controller-uid": uid,
      ...(index !== undefined && { [COMPLETION_INDEX]: String(index) }),
    };
    if (index !== undefined || !revision.compiled)
      revision.compiled = this.compile(withLabels(revision.template, labels), revision.podSpec);
    const pod = this.spawn(revision.compiled, revision);
    if (pod) this.running.set(pod, index ?? -1);
  }
}
