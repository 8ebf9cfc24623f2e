import { findingKey } from "../analysis/findings/finding.ts";
import { findingsOf } from "../analysis/findings/findings.ts";
import { publicUnchecked, type UncheckedFinding, uncheckedOf } from "../analysis/findings/unchecked.ts";
import { type Fix, fixesOf } from "../analysis/fixes/fixes.ts";
import { type PodReason, podReason } from "../analysis/why/pod-reason.ts";
import { findByName } from "../model/find-by-name.ts";
import { finish } from "../model/task.ts";
import { type Answer, type AnswerOptions, answer, passes, unknown } from "./answer.ts";

export type { NodesByReason, PodReason } from "../analysis/why/pod-reason.ts";

export interface WhyOptions extends AnswerOptions {
  /** `name` or `namespace/name`. A bare name is sought in `namespace` first. */
  pod: string;
}

export interface Why extends PodReason {
  fixes: Fix[];
  unchecked: UncheckedFinding[];
}

/** Why one pod is where it is, or Pending, when the scenario ends. It passes if the pod has a node. */
export function why(text: string, options: WhyOptions): Answer & Why {
  const empty: Why = {
    pod: options.pod,
    node: null,
    sentence: "",
    nodes: [],
    observed: null,
    fixes: [],
    unchecked: [],
  };
  return answer<Why>(text, options, empty, (subject) => {
    const { manifest, simulation } = subject;
    const { pods } = simulation.clusterState();
    const name = options.namespace && !options.pod.includes("/") ? `${options.namespace}/${options.pod}` : options.pod;
    const [pod, ...others] = findByName(pods, name, ({ key }) => key);
    if (!pod || others.length > 0) {
      const likeliest = pod
        ? [pod, ...others]
        : pods.toSorted(
            (a, b) =>
              Number(b.key.includes(options.pod)) - Number(a.key.includes(options.pod)) ||
              Number(!b.node) - Number(!a.node),
          );
      return {
        ...empty,
        ...unknown(
          "pod",
          name,
          likeliest.map(({ key }) => key),
        ),
      };
    }
    const unchecked = uncheckedOf(subject).map(publicUnchecked);
    const reason = podReason(subject, pod);
    const finding = findingsOf(manifest.objects, simulation).find(
      (found) => found.kind === "pending" && found.pods.includes(pod.key),
    );
    const fixes =
      finding && reason.nodes.length > 0 ? finish(fixesOf(subject, { key: findingKey(finding) })).fixes : [];
    return { ...reason, fixes, unchecked, passed: passes(reason.node !== null, unchecked, options) };
  });
}
