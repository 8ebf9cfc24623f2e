import { shortNodeName } from "../model/short-names.ts";
import { useRun } from "../store/run.ts";

const NAME = /\w[\w.-]*\w/g;

/** Gives the way to put each node in a sentence under the name that the grid shows. */
export function useShortNames(): (sentence: string) => string {
  const timeline = useRun((run) => run.timeline);
  return (sentence) => (timeline ? sentence.replace(NAME, (word) => shortNodeName(timeline, word)) : sentence);
}
