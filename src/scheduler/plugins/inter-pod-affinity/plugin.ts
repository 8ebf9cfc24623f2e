// Follows pkg/scheduler/framework/plugins/interpodaffinity/plugin.go.
import type { PluginArgs } from "../../../model/configuration.ts";
import type { Plugin } from "../../plugin.ts";
import { interPodFilters } from "./filtering.ts";
import { interPodScorer } from "./scoring.ts";

export function interPodAffinity(args: PluginArgs): Plugin {
  return {
    filters: (pod, snapshot) => interPodFilters(pod, snapshot, "one partner"),
    score: { topic: "podAffinity", prepare: (pod, snapshot) => interPodScorer(pod, snapshot, args) },
  };
}
