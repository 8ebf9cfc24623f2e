/** Each entry states one thing. Without a workload it speaks of all pods. */
export interface Expectation {
  workload?: string;
  /** No pod is Pending at the end. */
  allPlaced?: boolean;
  /** From the end of the first placement on. */
  minAvailable?: number;
  /** At the end, in each domain of `topologyKey`, which defaults to the hostname. */
  maxPerDomain?: number;
  topologyKey?: string;
  /** Nodes that hold the pods at the end. */
  maxNodes?: number;
}
