// One pass of descheduler 0.36 (pkg/descheduler/descheduler.go, pkg/framework/profile/profile.go).
import {
  DEFAULT_EVICTOR,
  type DeschedulerArgs,
  type DeschedulerPolicy,
  type DeschedulerProfile,
  type DeschedulerStrategy,
  isModelledStrategy,
} from "../../model/descheduler.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import { removeDuplicates } from "./duplicates.ts";
import { Evictor } from "./evictor.ts";
import { Pass } from "./pass.ts";
import { removeViolatingSpread } from "./spread.ts";
import type { StrategyContext } from "./strategy.ts";
import { highNodeUtilization, lowNodeUtilization } from "./utilization.ts";
import { removeViolatingAntiAffinity, removeViolatingNodeAffinity, removeViolatingTaints } from "./violating.ts";

const STRATEGIES: Record<DeschedulerStrategy, (context: StrategyContext) => void> = {
  RemovePodsViolatingNodeTaints: removeViolatingTaints,
  RemovePodsViolatingNodeAffinity: removeViolatingNodeAffinity,
  RemovePodsViolatingInterPodAntiAffinity: removeViolatingAntiAffinity,
  RemovePodsViolatingTopologySpreadConstraint: removeViolatingSpread,
  RemoveDuplicates: removeDuplicates,
  LowNodeUtilization: lowNodeUtilization,
  HighNodeUtilization: highNodeUtilization,
};

export const FEWEST_NODES = 2;

function argsOf({ pluginConfig = [] }: DeschedulerProfile, plugin: string): DeschedulerArgs {
  return pluginConfig.find(({ name }) => name === plugin)?.args ?? {};
}

/** Works out what a pass would evict, and evicts nothing. */
export function planPass(plane: ControlPlane, policy: DeschedulerPolicy, number: number): Pass {
  const pass = new Pass(plane.cluster, policy, number);
  if (pass.nodes.length < FEWEST_NODES) return pass;
  for (const point of ["deschedule", "balance"] as const)
    policy.profiles?.forEach((settings, profile) => {
      const evictor = new Evictor(pass, argsOf(settings, DEFAULT_EVICTOR), plane);
      for (const strategy of settings.plugins?.[point]?.enabled?.filter(isModelledStrategy) ?? [])
        STRATEGIES[strategy]({
          pass,
          evictor,
          args: argsOf(settings, strategy),
          spare: (pod, violation, protection) => pass.spare(pod, { strategy, profile, violation }, protection),
          evict(pod, violation, wanted) {
            const pick = { strategy, profile, violation, wanted };
            const protection = evictor.protectionOf(pod) ?? evictor.lastObjectionTo(pod);
            if (protection) pass.spare(pod, pick, protection);
            return !protection && pass.evict(pod, pick);
          },
        });
    });
  return pass;
}
