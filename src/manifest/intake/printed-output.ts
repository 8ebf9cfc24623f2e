// What kubectl prints for people. It leaves out too much to be run, so it is explained, with the command to use.
import { lineEnd } from "../text/lines.ts";
import type { Remark } from "../text/remark.ts";
import { clausesOf } from "./failed-scheduling.ts";

const MANIFEST = /^[\s{-]*"?(?:apiVersion|kind|affinity|spec|tolerations|topologySpreadConstraints)"?:/m;
const DESCRIBE = /^\s*Name: {2,}\S+\s*\n\s*(?:Namespace|Roles|Labels|Selector):|^(?:Node-Selectors|QoS Class):/m;
const TABLE = /^(?:NAMESPACE +)?NAME {2,}(?:READY|STATUS|DESIRED|CPU)\b/m;
const FAILED_SCHEDULING = /\b0\/\d+ nodes are\s+available|no nodes available to schedule pods/;
const MOST_MESSAGES = 5;

const WHAT_TO_GET =
  "Paste what this prints: kubectl get nodes,pods,deployments,statefulsets,daemonsets,replicasets,pdb,pvc,pv,storageclasses -A -o yaml. Or run: affinity-playground why POD";

function messagesIn(text: string): { start: number; message: string }[] {
  const found = new Map<string, number>();
  for (const { index, 0: line } of text.matchAll(/^(?![ \t]*#).*nodes (?:are )?available.*/gm)) {
    const start = line.search(FAILED_SCHEDULING);
    const message = line.slice(start).replace(/["',\s]+$/, "");
    if (start >= 0 && !found.has(message) && found.size < MOST_MESSAGES) found.set(message, index + start);
  }
  return [...found].map(([message, start]) => ({ start, message }));
}

function refusal(text: string, start: number, code: string, what: string): Remark {
  return { severity: "error", code, message: `${what} ${WHAT_TO_GET}`, start, end: lineEnd(text, start) };
}

/** An error for such output, and a note on each clause of the scheduler's messages in it. Empty for any other text. */
export function remarksOnPrintedOutput(text: string): Remark[] {
  const isEvent = /\bkind"?: *"?Event\b/.test(text) && !/^[\s-]*"?(?:spec|containers)"?:/m.test(text);
  const described = DESCRIBE.exec(text);
  if (!described && !isEvent && MANIFEST.test(text)) return [];
  const messages = messagesIn(text);
  const clauses = messages.flatMap(({ start, message }) =>
    clausesOf(message).map(
      (clause): Remark => ({
        severity: "info",
        code: "scheduler-message",
        message: clause.meaning,
        start: start + clause.start,
        end: start + clause.end,
      }),
    ),
  );
  const table = TABLE.exec(text);
  const explained = clauses.length > 0 ? " Each clause of the scheduler's message is explained where it stands." : "";
  if (described && !/^(?:apiVersion|kind):/m.test(text)) {
    const what = `This is the output of kubectl describe. It leaves out affinity, so it cannot be run.${explained}`;
    return [refusal(text, described.index + described[0].search(/\S/), "describe-output", what), ...clauses];
  }
  if (described) return [];
  if (messages[0]) {
    const what = `This is a FailedScheduling event. It holds neither the pod nor the nodes, so it cannot be run.${explained}`;
    return [refusal(text, messages[0].start, "scheduler-event", what), ...clauses];
  }
  return table
    ? [refusal(text, table.index, "table-output", "This is kubectl's table, which leaves out the rules.")]
    : [];
}
