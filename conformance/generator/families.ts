export type Feature =
  | "podAffinity"
  | "nodeAffinity"
  | "spread"
  | "taints"
  | "ports"
  | "images"
  /** Init containers, sidecars, scarce and extended resources. */
  | "resources"
  /** LimitRange, RuntimeClass, pod-level requests, hostNetwork, default tolerations and gates. */
  | "admission"
  /** Terminating and finished pods among the listed ones. */
  | "leaving"
  | "volumes"
  /** Unbound, exclusive and regional volumes, and beta labels. */
  | "claims"
  /** Attach limits, storage capacity, free volumes to choose from, ephemeral volumes and inline disks. */
  | "storage"
  /** Listed pods in the middle of an in-place resize. */
  | "resizes"
  | "config"
  /** Several profiles, and changes to the filter point. */
  | "profiles"
  /** Scores over more resources than CPU and memory. */
  | "balance"
  | "preemption"
  /** Several budgets, default and non-preempting classes. */
  | "budgets"
  /** Enough nodes that the search stops early. */
  | "sampling"
  /** What releases treat differently: the host ports of init containers. */
  | "releases";

export const FAMILIES = {
  affinity: ["podAffinity"],
  spread: ["spread", "taints", "nodeAffinity"],
  nodes: ["taints", "nodeAffinity", "ports", "images"],
  resources: ["resources"],
  mixed: ["podAffinity", "spread", "taints", "nodeAffinity", "ports", "images", "resources"],
  config: ["config", "podAffinity", "spread", "taints", "nodeAffinity"],
  volumes: ["volumes", "podAffinity"],
  preemption: ["preemption", "podAffinity", "spread", "ports"],
  admission: ["admission", "taints", "ports"],
  profiles: ["config", "profiles", "podAffinity", "spread", "taints", "nodeAffinity", "ports", "resources"],
  balance: ["config", "balance", "resources"],
  leaving: ["leaving", "podAffinity", "spread", "ports"],
  claims: ["volumes", "claims", "nodeAffinity"],
  budgets: ["preemption", "budgets"],
  sampling: ["sampling", "taints", "nodeAffinity", "spread"],
  releases: ["releases", "resources", "images", "ports", "nodeAffinity", "taints", "volumes"],
  storage: ["storage"],
  resizes: ["resizes", "resources"],
} as const satisfies Record<string, Feature[]>;

export type Family = keyof typeof FAMILIES;

export const FAMILY_NAMES = Object.keys(FAMILIES) as Family[];
