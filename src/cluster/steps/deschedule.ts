import { mix } from "../../model/hash.ts";
import { ofKind } from "../../model/objects.ts";
import { FEWEST_NODES, planPass } from "../descheduler/descheduler.ts";
import { unsettledWarnings } from "../descheduler/unsettled.ts";
import type { Work } from "../state/pods-and-nodes.ts";
import { Refusal } from "../state/refusal.ts";
import type { StepContext } from "./context.ts";

export function* deschedule({ reconciler, playedStep, field, lookAhead }: StepContext): Work {
  const { plane } = reconciler;
  const { cluster } = plane;
  const [policy] = ofKind(plane.objects, "DeschedulerPolicy");
  if (!policy) {
    const message =
      "There is no DeschedulerPolicy to run. Add the policy.yaml of the descheduler's ConfigMap to the text.";
    throw new Refusal("no-policy", message, field);
  }

  const playPass: Parameters<typeof unsettledWarnings>[2] = function* (number) {
    const pass = planPass(plane, policy, mix(cluster.step, number));
    const evictions = [...pass.evicted].map(([pod, pick]) => ({ pod, pick, node: pod.node!.state.name }));
    if (number === 0) playedStep.picked = pass.picked();
    for (const { pod } of evictions) cluster.deletePod(pod, "descheduled");
    yield* reconciler.settle();
    return { pass, evictions };
  };

  const { pass, evictions } = yield* playPass(0);
  if (pass.nodes.length < FEWEST_NODES)
    playedStep.notes.push("The descheduler does nothing with fewer than two Ready nodes.");
  if (evictions.length === 0 || cluster.findings.some(({ code }) => code === "descheduler-unsettled")) return;
  const warnings = lookAhead(() => unsettledWarnings(plane, policy, playPass)) ?? [];
  cluster.findings.push(...warnings);
  playedStep.notes.push(...warnings.map(({ message }) => message));
}
