import { listOf } from "./phrase.ts";

/** What `dump` was not allowed to read. It travels with the dump, so that no later answer takes it for whole. */
export interface IncompleteDump {
  apiVersion: string;
  kind: "IncompleteDump";
  spec?: {
    /** Resources, as kubectl names them, of which nothing could be read. */
    forbidden?: string[];
    /** Those that could be read in one namespace only. */
    oneNamespace?: string[];
  };
}

export function incompleteSentence({ forbidden = [], oneNamespace = [] }: IncompleteDump["spec"] = {}): string {
  const gaps = [
    forbidden.length > 0 && `to list ${listOf(forbidden, 40)}`,
    oneNamespace.length > 0 && `to list ${listOf(oneNamespace, 40)} in more than one namespace`,
  ];
  return `The dump is incomplete: its user was forbidden ${gaps.filter(Boolean).join(", and ") || "a part of the cluster"}.`;
}
