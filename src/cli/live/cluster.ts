import { Option } from "commander";
import { type Gaps, incompleteSentence, RESOURCES, strippedCluster } from "../../api/live-dump.ts";
import type { InputFile } from "../../api/saved-file.ts";
import { printErrors } from "../terminal.ts";
import { type KubectlOptions, kubectlGet } from "./kubectl.ts";

export interface LiveOptions {
  context?: string;
  /** Where to look when all namespaces are forbidden. Left out, the context's. */
  namespace?: string;
}

const AT_ONCE = 4;
/** Against an address that drops packets, kubectl keeps trying for minutes. */
const FIRST_ANSWER_SECONDS = 20;

export function contextOption(): Option {
  return new Option("--context <name>", "the kubeconfig context to ask, if not the current one");
}

interface Read {
  name: string;
  list?: string;
  gap?: keyof Gaps;
}

async function read(
  { name, namespaced }: (typeof RESOURCES)[number],
  options: LiveOptions & KubectlOptions,
): Promise<Read> {
  const whole = await kubectlGet(name, namespaced ? ["--all-namespaces"] : [], options);
  if ("list" in whole) return { name, ...whole };
  if (whole.refusal === "absent") return { name };
  const part = namespaced
    ? await kubectlGet(name, options.namespace ? [`--namespace=${options.namespace}`] : [], options)
    : whole;
  return "list" in part ? { name, ...part, gap: "oneNamespace" } : { name, gap: "forbidden" };
}

/** Every kind that we read and the cluster has, stripped, as one List. What is missing is said on standard error. */
export async function liveCluster(options: LiveOptions): Promise<string> {
  // A short list goes first and alone, to find out whether the cluster answers and to log in once.
  const first = RESOURCES.find(({ name }) => name === "namespaces")!;
  const reads = new Map([[first, await read(first, { ...options, patienceSeconds: FIRST_ANSWER_SECONDS })]]);
  const waiting = RESOURCES.filter((resource) => resource !== first).values();
  await Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      for (const resource of waiting) reads.set(resource, await read(resource, options));
    }),
  );
  const all = RESOURCES.map((resource) => reads.get(resource)!);
  const lacking = (kind: keyof Gaps): string[] => all.filter(({ gap }) => gap === kind).map(({ name }) => name);
  const gaps = { forbidden: lacking("forbidden"), oneNamespace: lacking("oneNamespace") };
  const lists = all.flatMap(({ list }) => list ?? []);
  if (lists.length === 0)
    throw new Error("this user may list nothing here. Name a namespace that is yours with --namespace.");
  const { dump, notes } = strippedCluster(lists, gaps);
  const error = notes.find(({ severity }) => severity === "error");
  if (error) throw new Error(error.message);
  printErrors([
    ...notes.filter(({ severity }) => severity === "warning").map(({ message }) => `warning: ${message}`),
    ...(all.some(({ gap }) => gap) ? [`warning: ${incompleteSentence(gaps)}`] : []),
  ]);
  return dump;
}

/** The same, as a file that is known to be a dump whatever it holds. */
export async function liveFile(options: LiveOptions): Promise<InputFile> {
  return { name: "cluster", text: await liveCluster(options), lineBefore: (line) => line };
}
