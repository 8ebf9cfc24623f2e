/** Each is above real use: Kubernetes' own ceiling is 5,000 nodes and 150,000 pods. */
export const LIMITS = {
  textLength: 400_000_000,
  /** YAML takes ten times as long to parse as JSON. */
  yamlLength: 120_000_000,
  /** A file that is longer is stripped as it is read, and then has no limit of its own. */
  wholeFileLength: 16_000_000,
  /** Of the files of one import into the page, once stripped. Both its workers hold the cluster. */
  importLength: 100_000_000,
  nesting: 100,
  /** Values that aliases may add to a text. */
  aliasExpansion: 1_000_000,
  replicas: 200_000,
  pods: 300_000,
  nodes: 10_000,
  steps: 1_000,
  /** Of one run; preemption and rollouts can multiply the pods. */
  events: 2_000_000,
  waitSeconds: 366 * 86_400,
  inflatedLinkBytes: 8_000_000,
} as const;
