// The rest of the engine: functions that a plain scenario never calls. The site's build leaves their files out of the
// worker's first script, unless that imports something else from them. List no class, no constant,
// and nothing that is called while a file of the first script loads.
export { nearestKey, nearestLabel, writtenLabels, writtenRequirements } from "../analysis/rules/nearest.ts";
export { domainNoun } from "../analysis/rules/sentence.ts";
export { selectsNode } from "../analysis/rules/term-matches.ts";
export { enforcedLevel, securityRefusal } from "../cluster/admission/pod-security.ts";
export { refusalClause, settingOf } from "../cluster/admission/refusal-words.ts";
export { withUserPlugins } from "../cluster/control-plane/user-plugins.ts";
export { keptFromStable, shiftOnce } from "../cluster/controllers/argo-rollout.ts";
export {
  inferDaemonSet,
  inferDeployment,
  inferJob,
  inferPodSet,
  inferReplicaSet,
  inferReplicationController,
  inferStatefulSet,
} from "../cluster/controllers/infer.ts";
export { createPodController } from "../cluster/controllers/pod-controllers.ts";
export { describeUnavailable, stuckDeployment } from "../cluster/controllers/stuck.ts";
export { evidenceFindings } from "../cluster/results/evidence.ts";
export { checkEventsAhead } from "../cluster/steps/foresee.ts";
export { prepareStep } from "../cluster/steps/steps.ts";
export { storageFindings } from "../cluster/storage/findings.ts";
export { sharedDiskFindings } from "../cluster/storage/shared-disks.ts";
export { strip } from "../manifest/dumps/strip.ts";
export { withAssumedNeighbours } from "../manifest/intake/assumed-neighbours.ts";
export { nodesNamedByPods } from "../manifest/intake/assumed-nodes.ts";
export { clausesOf } from "../manifest/intake/failed-scheduling.ts";
export { componentsOf } from "../manifest/intake/helm-components.ts";
export { isJsonPatch } from "../manifest/intake/json-patch.ts";
export { joinPieces } from "../manifest/intake/pieces.ts";
export { byRow } from "../manifest/operators/by-row.ts";
export { expand } from "../manifest/operators/expand.ts";
export { idOfResource } from "../manifest/operators/operator.ts";
export { patch } from "../manifest/patch.ts";
export { mountOf } from "../manifest/reading/fragment.ts";
export { bearingOf } from "../manifest/reading/pod-bearing.ts";
export { schemaOf } from "../manifest/schema/kinds.ts";
export { applyEdits } from "../manifest/text/draft.ts";
export { duplicateKeys, keysMergedOver } from "../manifest/text/duplicates.ts";
export { embeddedIn } from "../manifest/text/embedded.ts";
export { jsonError, remarksOnJson } from "../manifest/text/json.ts";
export { regionOf } from "../manifest/text/region.ts";
export { disguisedKeys, syntaxError } from "../manifest/text/syntax-errors.ts";
export { homeOf } from "../manifest/validate/misplaced.ts";
export { misplaced, missingField, unknownField } from "../manifest/validate/wrong-field.ts";
export {
  joinedPair,
  outOfRange,
  strayCharacters,
  wrongChoice,
  wrongFormat,
  wrongKey,
  wrongType,
} from "../manifest/validate/wrong-value.ts";
export { rewrite } from "../manifest/writing/rewrite.ts";
export { describeCost } from "../model/cost.ts";
export { passOf } from "../model/descheduler-words.ts";
export { configurationFindings } from "../scheduler/not-modelled.ts";
export { preempt } from "../scheduler/preemption.ts";
