// `helm template` prints a chart's tests and its clean-up jobs too, though installing it runs neither.
import { type Fields, valueAt } from "../text/value.ts";

const AT_INSTALL = /-(install|upgrade)\b/;

/** The hooks of a pod or Job that runs at no install or upgrade. One that a cluster has stored is there all the same. */
export function idleHooks(value: Fields): string | undefined {
  const hooks = valueAt(value, ["metadata", "annotations", "helm.sh/hook"]);
  const isWritten = valueAt(value, ["metadata", "creationTimestamp"]) == null;
  const makesPods = value.kind === "Pod" || value.kind === "Job";
  return makesPods && isWritten && typeof hooks === "string" && !AT_INSTALL.test(hooks) ? hooks : undefined;
}
