import { NAMESPACE_SELECTORS } from "../../model/admission.ts";
import { DESCHEDULER_PREFIX } from "../../model/descheduler.ts";
import { DO_NOT_DISRUPT, POOL_HASH, POOL_HASH_VERSION } from "../../model/karpenter.ts";
import { KEDA_PAUSED, KEDA_PAUSED_REPLICAS } from "../../model/replica-range.ts";
import {
  AUTOSCALER_PREFIX,
  BETA_DEFAULT_STORAGE_CLASS,
  BETA_STORAGE_CLASS,
  BIND_COMPLETED,
  DEFAULT_STORAGE_CLASS,
  DELETION_COST,
  HIBERNATION,
  MIRROR_POD,
  SELECTED_NODE,
} from "../../model/well-known.ts";
import { dictionary, text } from "./schema.ts";

export const LEGACY_AFFINITY = "scheduler.alpha.kubernetes.io/affinity";

const READ: ReadonlySet<string> = new Set([
  LEGACY_AFFINITY,
  BETA_DEFAULT_STORAGE_CLASS,
  BETA_STORAGE_CLASS,
  SELECTED_NODE,
  DO_NOT_DISRUPT,
  POOL_HASH,
  POOL_HASH_VERSION,
  MIRROR_POD,
  DELETION_COST,
  HIBERNATION,
  KEDA_PAUSED,
  KEDA_PAUSED_REPLICAS,
  BIND_COMPLETED,
  DEFAULT_STORAGE_CLASS,
  ...NAMESPACE_SELECTORS,
]);

export const annotations = dictionary("Notes for tools. Scheduling and the autoscaler read a few of them.", text(""), {
  prune(all) {
    const read = Object.entries(all).filter(
      ([key]) => READ.has(key) || key.startsWith(AUTOSCALER_PREFIX) || key.startsWith(DESCHEDULER_PREFIX),
    );
    return read.length > 0 ? Object.fromEntries(read) : undefined;
  },
});
