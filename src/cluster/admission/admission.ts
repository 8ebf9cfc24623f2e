// Follows priority/admission.go, runtimeclass/admission.go and defaulttolerationseconds/admission.go in
// plugin/pkg/admission.
import { ensure, groupBy } from "../../model/collections.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { type FieldRef, within } from "../../model/field.ts";
import { type KubeObject, namespaceOf, ofKind, type PriorityClass, type RuntimeClass } from "../../model/objects.ts";
import type { Labels, PodSpec, PodTemplateSpec, ResourceRequirements, Toleration } from "../../model/pod.ts";
import { releaseNamed, type SchedulerVersion } from "../../model/releases.ts";
import type { Traits } from "../../model/traits.ts";
import { NAMESPACE_NAME, NOT_READY_TAINT, UNREACHABLE_TAINT } from "../../model/well-known.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import { compileTemplate } from "../../scheduler/template.ts";
import { containerDefaults, defaultPodSpec } from "./defaulting.ts";
import { type KnownTemplates, knownTemplates } from "./known-templates.ts";
import { dropNewerFields, newerFieldFinding } from "./newer-fields.ts";

export const DEFAULT_TOLERATION_SECONDS = 300;

const DEFAULT_TOLERATIONS = [NOT_READY_TAINT, UNREACHABLE_TAINT].map(
  (key): Toleration => ({
    key,
    operator: "Exists",
    effect: "NoExecute",
    tolerationSeconds: DEFAULT_TOLERATION_SECONDS,
  }),
);

type Priority = Pick<PriorityClass, "value" | "preemptionPolicy">;

const SYSTEM_CLASSES: readonly [string, Priority][] = [
  ["system-cluster-critical", { value: 2_000_000_000 }],
  ["system-node-critical", { value: 2_000_001_000 }],
];

export interface PodRequest extends PodTemplateSpec {
  namespace: string;
  /** The pod spec. */
  source: FieldRef;
  owner?: PodTemplate["owner"];
}

function withDefaultTolerations(tolerations: readonly Toleration[] = []): Toleration[] {
  const isCovered = ({ key }: Toleration): boolean =>
    tolerations.some((own) => (!own.key || own.key === key) && (!own.effect || own.effect === "NoExecute"));
  return [...tolerations, ...DEFAULT_TOLERATIONS.filter((toleration) => !isCovered(toleration))];
}

/** Does to a pod what the API server does before the scheduler sees it. */
export class Admission {
  readonly namespaces = new Map<string, Labels>();
  /** One for each cause, however many pods share it. */
  readonly findings = new Map<string, FieldDiagnostic>();
  /** It is the same object for as long as the rules are the same. */
  readonly known: KnownTemplates;
  private warnings = 0;
  private readonly version: SchedulerVersion;
  private readonly traits: Traits;
  private readonly priorityClasses: Map<string, Priority>;
  private readonly globalDefault: Priority | undefined;
  private readonly runtimeClasses: Map<string, RuntimeClass>;
  private readonly limitRanges = new Map<string, ResourceRequirements | undefined>();

  constructor(
    objects: readonly KubeObject[],
    version: SchedulerVersion,
    traits: Traits = releaseNamed(version).traits,
  ) {
    this.version = version;
    this.traits = traits;
    for (const { metadata } of ofKind(objects, "Namespace"))
      this.namespaces.set(metadata.name, { ...metadata.labels, [NAMESPACE_NAME]: metadata.name });
    const classes = ofKind(objects, "PriorityClass");
    this.priorityClasses = new Map([
      ...SYSTEM_CLASSES,
      ...classes.map((object) => [object.metadata.name, object] as const),
    ]);
    this.globalDefault = classes
      .filter(({ globalDefault }) => globalDefault)
      .sort((a, b) => (a.value ?? 0) - (b.value ?? 0))[0];
    this.runtimeClasses = new Map(ofKind(objects, "RuntimeClass").map((object) => [object.metadata.name, object]));
    for (const [namespace, ranges] of groupBy(ofKind(objects, "LimitRange"), namespaceOf))
      this.limitRanges.set(namespace, containerDefaults(ranges));
    const rules = [this.namespaces, this.priorityClasses, this.runtimeClasses, this.limitRanges].map((map) => [...map]);
    this.known = knownTemplates(JSON.stringify([version, traits, rules]));
  }

  namespaceLabels(namespace: string): Labels {
    return ensure(this.namespaces, namespace, () => ({ [NAMESPACE_NAME]: namespace }));
  }

  /** A pod that is `stored` already has been through admission, so today's LimitRanges and classes leave it alone. */
  admit({ namespace, metadata, spec: written, source, owner }: PodRequest, stored = false): PodTemplate {
    const spec = defaultPodSpec(written, stored ? undefined : this.limitRanges.get(namespace), this.traits);
    for (const { field, path } of dropNewerFields(spec, this.traits)) {
      const finding = newerFieldFinding(field, this.version, within(source, ...path));
      this.warn(finding.code, finding.message, finding.field);
    }
    this.resolvePriority(spec, source);
    this.applyRuntimeClass(spec, source, stored);
    spec.tolerations = withDefaultTolerations(spec.tolerations);
    if (!stored) this.noteUnread(spec, source);
    const { labels = {}, annotations = {} } = metadata ?? {};
    const pod = { namespace, namespaceLabels: this.namespaceLabels(namespace), labels, annotations, spec, owner };
    return compileTemplate(pod, this.traits);
  }

  /**
   * What `make` admitted the last time that it was asked for this input and variant, in this run or an earlier one with
   * the same rules. Trials and keystrokes admit the same pods over and over.
   */
  once(input: object, variant: string, make: () => PodTemplate): PodTemplate {
    const known = this.known.get(input, variant);
    if (known) {
      this.namespaceLabels(known.namespace);
      return known;
    }
    const { warnings } = this;
    const template = make();
    if (this.warnings === warnings) this.known.set(input, variant, template);
    return template;
  }

  private warn(code: string, message: string, field: FieldRef): void {
    this.warnings++;
    ensure(this.findings, message, (): FieldDiagnostic => ({ severity: "warning", code, message, field }));
  }

  private resolvePriority(spec: PodSpec, source: FieldRef): void {
    const name = spec.priorityClassName;
    const known = name ? this.priorityClasses.get(name) : this.globalDefault;
    if (name && !known && spec.priority === undefined)
      this.warn(
        "unknown-priority-class",
        `No PriorityClass named ${name} is listed, so priority 0 is assumed. A cluster without that class refuses the pod.`,
        within(source, "priorityClassName"),
      );
    spec.priority = this.traits.schedulingFramework ? (spec.priority ?? known?.value ?? 0) : 0;
    spec.preemptionPolicy ??= known?.preemptionPolicy;
  }

  private applyRuntimeClass(spec: PodSpec, source: FieldRef, stored: boolean): void {
    const name = spec.runtimeClassName;
    if (!name) return;
    const known = this.runtimeClasses.get(name);
    if (!known) {
      const message = `No RuntimeClass named ${name} is listed, so its overhead, node selector and tolerations are left out.`;
      if (!stored && this.runtimeClasses.size === 0)
        this.warn("unknown-runtime-class", message, within(source, "runtimeClassName"));
      return;
    }
    const { nodeSelector, tolerations = [] } = known.scheduling ?? {};
    spec.overhead ??= known.overhead?.podFixed;
    if (nodeSelector) spec.nodeSelector = { ...spec.nodeSelector, ...nodeSelector };
    spec.tolerations = [...(spec.tolerations ?? []), ...tolerations];
  }

  private noteUnread(spec: PodSpec, source: FieldRef): void {
    if (spec.resourceClaims?.length)
      this.warn(
        "not-modelled",
        "Resource claims (DRA) are not modelled: pods are placed as if every node could meet them.",
        within(source, "resourceClaims"),
      );
  }
}
