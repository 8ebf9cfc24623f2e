import type { Requirement, ResourceList } from "./pod.ts";
import type { Resource } from "./resource.ts";

export interface ResourceQuota extends Resource<"ResourceQuota"> {
  spec?: {
    hard?: ResourceList;
    scopes?: string[];
    scopeSelector?: { matchExpressions?: (Omit<Requirement, "key"> & { scopeName: string })[] };
  };
  status?: { used?: ResourceList };
}
