// Follows pkg/scheduler/framework/plugins/nodevolumelimits/csi.go.
import { plural } from "../../../model/phrase.ts";
import type { PodInfo } from "../../node.ts";
import { always, type Filter, type Plugin } from "../../plugin.ts";
import { attachmentOf } from "../../snapshot/claims.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

/** The driver's volumes that the pods mount, each once. */
export function handlesOf(pods: readonly PodInfo[], driver: string, { claims }: Snapshot): Set<string> {
  const handles = new Set<string>();
  for (const pod of pods)
    for (const { key } of pod.template.claims) {
      const claim = claims.get(key);
      const attachment = claim && attachmentOf(claim);
      if (attachment?.driver === driver) handles.add(attachment.handle);
    }
  return handles;
}

function limitFilter(pod: PodInfo, driver: string, snapshot: Snapshot): Filter {
  const wanted = [...handlesOf([pod], driver, snapshot)];
  const usageAt = (slot: number): { attached: number; more: number } => {
    const attached = handlesOf(snapshot.node(slot).pods, driver, snapshot);
    return { attached: attached.size, more: wanted.filter((handle) => !attached.has(handle)).length };
  };
  return {
    cause: { kind: "volume-limit" },
    rejects(slot) {
      const limit = snapshot.node(slot).volumeLimits?.get(driver);
      if (!limit) return false;
      const { attached, more } = usageAt(slot);
      return more > 0 && attached + more > limit.count;
    },
    resolvable: always,
    evidence(slot) {
      const { count, source } = snapshot.node(slot).volumeLimits!.get(driver)!;
      const { attached, more } = usageAt(slot);
      const text = `The node can attach ${plural(count, "volume")} of ${driver} and has ${attached}. The pod needs ${more} more.`;
      return [{ text, field: source }];
    },
  };
}

export function nodeVolumeLimits(): Plugin {
  return {
    filters(pod, snapshot) {
      const drivers = pod.template.claims.flatMap(({ key }) => attachmentOf(snapshot.claim(key))?.driver ?? []);
      return [...new Set(drivers)].map((driver) => limitFilter(pod, driver, snapshot));
    },
  };
}
