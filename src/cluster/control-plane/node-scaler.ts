import type { Work } from "../state/pods-and-nodes.ts";

/** What adds and removes nodes. Adding takes no simulated time; removing does, so it needs a `wait`. */
export interface NodeScaler {
  /** It is quick enough to remove nodes while a failure takes its course, which would muddle what the failure did. */
  readonly shrinksOnlyInWaits?: boolean;
  /** Called whenever the scheduler has done what it can. Adds nodes, or else works out which could go. */
  loop(): Work;
  /** Called just before simulated time passes. Gives the time at which it next has something to do; Infinity if never. */
  sleep(): number;
  /** Removes the nodes whose time has come. `react` lets the controllers and the scheduler replace evicted pods. */
  shrink(react: () => Work): Work;
}
