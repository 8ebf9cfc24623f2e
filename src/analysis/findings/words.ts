// All that is said of a finding.
import { bareName, listOf, plural, shortName } from "../../model/phrase.ts";
import type { Stuck } from "../../model/timeline.ts";
import { describeVolumeWait } from "../../model/volume-wait.ts";
import type { Finding, FindingKind, RunFinding } from "./finding.ts";

interface Words {
  /** A clause that is the same for runs that end alike: "the rollout of web sticks". */
  brief: string;
  /** A sentence with the cause, less its full stop. */
  sentence: string;
}

function are(pods: readonly string[], state: string): string {
  return `${listOf(pods.map(shortName), 3)} ${pods.length === 1 ? "is" : "are"} ${state}`;
}

function sticking({ kind, subject, reason }: RunFinding<Stuck["kind"]>): Words {
  const what = `${kind} of ${shortName(subject)} sticks`;
  return { brief: `the ${what}`, sentence: `The ${what}: ${reason}` };
}

const WORDS: { [Kind in FindingKind]: (finding: RunFinding<Kind>) => Words } = {
  rollout: sticking,
  drain: sticking,
  replacement: sticking,
  admission: ({ subject, reason }) => ({
    brief: `pods of ${shortName(subject)} are refused`,
    sentence: `Pods of ${shortName(subject)} are refused: ${reason}`,
  }),
  pending: ({ pods, count }) => ({ brief: `${plural(count, "pod")} Pending`, sentence: are(pods, "Pending") }),
  down: ({ subject, pods, nodes }) => ({
    brief: `${shortName(subject)} has pods on a node that is down`,
    sentence: are(pods, `on ${listOf(nodes, 3)}, which ${nodes.length === 1 ? "is" : "are"} down`),
  }),
  unready: ({ subject, pods, wait }) => ({
    brief: `${shortName(subject)} has pods that are not Ready`,
    sentence: wait ? `${shortName(pods[0]!)} ${describeVolumeWait(wait)}` : are(pods, "not Ready"),
  }),
  expectation: ({ claim, found }) => ({ brief: `“${claim}” fails`, sentence: `“${claim}” fails: ${found}` }),
};

export function wordsOf<Kind extends FindingKind>(finding: RunFinding<Kind>): Words {
  return WORDS[finding.kind](finding);
}

export function publicFinding(finding: RunFinding): Finding {
  return { subject: finding.subject, message: `${wordsOf(finding).sentence}.` };
}

/** How a workload or a node stands while it is stuck. */
const STANDING: Record<Stuck["kind"], (name: string, is: string) => string> = {
  rollout: (name, is) => `The rollout of ${name} ${is} stuck`,
  drain: (name, is) => `The drain of ${name} ${is} stuck`,
  replacement: (name, is) => `${name} ${is} held up`,
  admission: (name, is) => `${name} ${is} refused its pods`,
};

/** `name` is what to call the subject, where its bare name will not do. */
type Named = Pick<Stuck, "kind" | "subject" | "reason"> & { name?: string };

export function stuckSentence({ kind, subject, reason, name = bareName(subject) }: Named): string {
  return `${STANDING[kind](name, "is")}: ${reason}.`;
}

export function mendedSentence({ kind, subject, name = bareName(subject) }: Named, until: string): string {
  return `${STANDING[kind](name, "was")} until ${until}.`;
}
