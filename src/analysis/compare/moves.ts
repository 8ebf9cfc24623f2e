// Pairs the pods of two runs. A rollout or a drain renames pods, so a name alone does not say which is which.
import { groupBy } from "../../model/collections.ts";

export interface PlacedPod {
  /** `namespace/name`. */
  pod: string;
  /** The pods that can stand in for each other share this. */
  family: string;
  /** Null while it is Pending. */
  node: string | null;
}

/** Without `before` the pod is new, and without `after` it is gone. */
export interface Move {
  before?: PlacedPod;
  after?: PlacedPod;
}

interface Pairing {
  pairs: Move[];
  before: PlacedPod[];
  after: PlacedPod[];
}

/** Pairs the pods that have the same key, in order, and leaves the rest. */
function pairBy({ before, after }: Omit<Pairing, "pairs">, keyOf: (pod: PlacedPod) => string): Pairing {
  const waiting = groupBy(before.toReversed(), keyOf);
  const pairs = after.map((pod) => ({ before: waiting.get(keyOf(pod))?.pop(), after: pod }));
  const paired = new Set(pairs.map((pair) => pair.before));
  return {
    pairs: pairs.filter((pair) => pair.before),
    before: before.filter((pod) => !paired.has(pod)),
    after: pairs.filter((pair) => !pair.before).map((pair) => pair.after),
  };
}

/** The fewest moves that turn one placement into the other. Two replicas that trade places have not moved. */
export function movesBetween(before: PlacedPod[], after: PlacedPod[]): Move[] {
  const stayed = pairBy({ before, after }, ({ family, pod, node }) => `${family} ${pod} ${node}`);
  const replaced = pairBy(stayed, ({ family, node }) => `${family} ${node}`);
  const sameName = pairBy(replaced, ({ family, pod }) => `${family} ${pod}`);
  const renamed = pairBy(sameName, ({ family }) => family);
  return [
    ...sameName.pairs,
    ...renamed.pairs,
    ...renamed.after.map((pod) => ({ after: pod })),
    ...renamed.before.map((pod) => ({ before: pod })),
  ];
}
