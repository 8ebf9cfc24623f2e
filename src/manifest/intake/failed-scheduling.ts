// Reads a FailedScheduling message that a real scheduler wrote, in the words of any release, clause by clause.
import { plural } from "../../model/phrase.ts";
import type { Span } from "../text/lines.ts";

export interface Clause extends Span {
  meaning: string;
}

type Meaning = (...found: string[]) => string;

/** Each completes "3 nodes: ...". The first that matches counts. */
const OF_NODES: readonly (readonly [RegExp, Meaning])[] = [
  [/^Too many pods|^Insufficient pods/, () => "already at the most pods that the kubelet allows"],
  [
    /^Insufficient (\S+)/,
    (name) => `too little ${name} is left once the requests of the pods there are taken off. Requests count, not usage`,
  ],
  [/taint.*\{node\.kubernetes\.io\/(?:not-ready|unreachable)/, () => "not Ready"],
  [/taint.*\{node\.kubernetes\.io\/(\w+)-pressure/, (name) => `under ${name} pressure, so the kubelet takes no pods`],
  [/taint.*\{node-role\.kubernetes\.io\/(?:control-plane|master)/, () => "kept for the control plane by a taint"],
  [
    /taint.*\{([^:}]+): ?([^}]*)\}/,
    (key, value) => `tainted ${key}${value && `=${value}`}, and the pod has no toleration for it`,
  ],
  [/taint/, () => "a taint there is not among the pod's tolerations"],
  [/were unschedulable/, () => "cordoned, as during a drain or an upgrade"],
  [
    /existing pods anti-affinity/,
    () => "a pod that already runs in the same domain has an anti-affinity against this one",
  ],
  [
    /pod affinity\/anti-affinity/,
    () => "the pod's required affinity or anti-affinity to other pods rules the domain out",
  ],
  [
    /pod anti-affinity/,
    () => "the same domain already holds a pod that this one's required anti-affinity keeps away from",
  ],
  [/pod affinity/, () => "no pod that this one's required affinity asks for runs in the same domain"],
  [
    /volume node affinity conflict|PersistentVolume's node affinity/,
    () => "the pod's volume is tied to another zone or node",
  ],
  [/scheduler-enforced node affinity/, () => "ruled out by the addedAffinity of the scheduler's profile"],
  [/node affinity|node selector/, () => "the labels do not match the pod's nodeSelector or required node affinity"],
  [/missing required label/, () => "the label that a spread constraint has as its topologyKey is missing"],
  [/topology spread/, () => "one more pod in that domain would pass a spread constraint's maxSkew"],
  [/free ports/, () => "another pod already has a hostPort that this one asks for"],
  [/no available volume zone/, () => "in another zone than the pod's volume"],
  [/max volume count/, () => "already at the most volumes that can be attached"],
  [/no available disk/, () => "another pod there already mounts the same disk"],
  [
    /available persistent volumes/,
    () => "no free volume there suits the pod's claim, and its class cannot make one there",
  ],
  [/enough free storage/, () => "the storage driver reports too little space there for the pod's claim"],
  [/non-existent pv/, () => "the pod's claim is bound to a volume that no longer exists"],
  [/ReadWriteOncePod/, () => "another pod uses the pod's ReadWriteOncePod claim"],
  [/requested node name/, () => "not the node that the pod names"],
  [
    /satisfy plugin\(s\) \[NodeAffinity/,
    () => "not the node that the pod is pinned to by name, as a DaemonSet's pods are",
  ],
  [/satisfy plugin\(s\) \[(.*)\]/, (plugins) => `ruled out beforehand by ${plugins}`],
  [/allocate all claims/, () => "the devices that the pod claims are not free there"],
  [/^Preemption is not helpful/, () => "evicting pods would not help, as what rules the node out is not a pod on it"],
  [/^No (?:preemption )?victims found/, () => "no pod there has a lower priority, so none can be evicted to make room"],
];

const OF_THE_POD: readonly (readonly [RegExp, Meaning])[] = [
  [
    /unbound immediate PersistentVolumeClaims/,
    () => "A claim of the pod has no volume yet, and the scheduler waits for one. The claim's own events say why",
  ],
  [/persistentvolumeclaim "(.*)" not found/, (name) => `The pod's claim ${name} does not exist in its namespace`],
  [/persistentvolumeclaim "(.*)" is being deleted/, (name) => `The pod's claim ${name} is being deleted`],
  [/waiting for ephemeral volume controller/, () => "The claim for the pod's ephemeral volume is not made yet"],
  [/no new claims to deallocate/, () => "No device claim could be given up to make room. Every such message has this"],
  [/preemptionPolicy=Never/, () => "The pod's priority class does not let it evict others"],
  [/terminating pod on the nominated node/, () => "The pod has already evicted others, and waits for them to stop"],
  [/affinity terms conflict/, () => "The pod's node affinity names no node that all its terms agree on"],
  [/no nodes available to schedule pods/, () => "The cluster has no nodes"],
];

const PART = /(preemption: )?0\/(\d+) nodes are available|(?:\{[^}]*\}|\[[^\]]*\]|"[^"]*"|, that |[^,.]|\.(?=\S))+/g;

function lookUp(table: typeof OF_NODES, clause: string): string | undefined {
  for (const [pattern, meaning] of table) {
    const found = pattern.exec(clause);
    if (found) return meaning(...found.slice(1));
  }
  return undefined;
}

function meaningOf(clause: string, inPreemption: boolean): string {
  const [, count, reason = clause] = /^(\d+) (.*)/.exec(clause) ?? [];
  const ofThePod = lookUp(OF_THE_POD, reason);
  if (ofThePod) return `${ofThePod}.`;
  const ofNodes = lookUp(OF_NODES, reason);
  if (!ofNodes) return `“${clause}” is not a reason that the default scheduler's plugins are known to give.`;
  const persists =
    inPreemption && !/^(?:Preemption|No )/.test(reason) ? ", even without its pods of lower priority" : "";
  return `${count ? plural(Number(count), "node") : "Every node"}${persists}: ${ofNodes}.`;
}

/** The offsets are into `message`, which is one line. */
export function clausesOf(message: string): Clause[] {
  const clauses: Clause[] = [];
  let inPreemption = false;
  const spaced = message.replace(/(?<=nodes are available):/g, ",").replace(/(?<=[,.]) (?!that )/g, ",");
  for (const { index: start, 0: part, 1: preemption, 2: total } of spaced.replace(/\.,/g, ",,").matchAll(PART)) {
    if (!/\w/.test(part)) continue;
    inPreemption ||= preemption !== undefined;
    const heading = preemption
      ? "The scheduler then looked for pods of lower priority to evict, and that frees no node either."
      : `None of the ${plural(Number(total), "node")} takes the pod. Each is counted under the first check that it fails, so mending one reason may uncover another.`;
    const meaning = total === undefined ? meaningOf(part.trim(), inPreemption) : heading;
    clauses.push({ start, end: start + part.length, meaning });
  }
  return clauses;
}
