import { type FieldRef, within } from "../../../model/field.ts";
import type { PodInfo } from "../../node.ts";
import type { Claim } from "../../snapshot/claims.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

export interface ClaimMount {
  name: string;
  claim: Claim;
  field: FieldRef;
}

export function mountsOf(pod: PodInfo, snapshot: Snapshot): ClaimMount[] {
  return pod.template.claims.map(({ key, name, path }) => {
    const claim = snapshot.claim(key);
    return { name, claim, field: claim.source ?? within(pod.source, ...path) };
  });
}
