// How far the learner has come in each lesson, kept in this browser.
import { create } from "zustand";

export interface LessonProgress {
  /** 0 is the prediction, 1 its answer, and 2 onwards the goals. */
  stage: number;
  /** The node that was predicted, or null for none. */
  guess: string | null;
  /** Whether the guess was right, and the answer, as they were then. Goals change the text, and with it the answer. */
  judged?: { right: boolean; answer: string } | undefined;
  /** The hash of the text that the lesson began with. */
  start?: number | undefined;
  /** The recent scenario that holds the learner's text. */
  draft?: string | undefined;
  /** Whether it was left in its author's preview. */
  author?: boolean;
  /** The hash of the text that the learner left, so that another text starts afresh. */
  text: number;
  done: boolean;
}

const PREFIX = "affinity-playground:lesson:v1:";
const FRESH: LessonProgress = { stage: 0, guess: null, text: 0, done: false };

/** By the lesson's title. */
export const useLessons = create<{ progress: ReadonlyMap<string, LessonProgress> }>(() => ({ progress: new Map() }));

function stored(title: string): LessonProgress {
  try {
    const { stage, guess, judged, start, draft, author, text, done } = JSON.parse(
      localStorage.getItem(PREFIX + title) ?? "",
    );
    return {
      stage: Number.isInteger(stage) ? stage : 0,
      guess: typeof guess === "string" ? guess : null,
      judged: typeof judged?.answer === "string" ? { right: judged.right === true, answer: judged.answer } : undefined,
      start: typeof start === "number" ? start : undefined,
      draft: typeof draft === "string" ? draft : undefined,
      author: author === true,
      text: Number(text),
      done: done === true,
    };
  } catch {
    return FRESH;
  }
}

export function progressOf(title: string): LessonProgress {
  return useLessons.getState().progress.get(title) ?? stored(title);
}

export function noteProgress(title: string, change: Partial<LessonProgress>): void {
  const progress = { ...progressOf(title), ...change };
  // Another tab may have finished it meanwhile.
  progress.done ||= stored(title).done;
  useLessons.setState((state) => ({ progress: new Map(state.progress).set(title, progress) }));
  try {
    localStorage.setItem(PREFIX + title, JSON.stringify(progress));
  } catch {
    // Without storage, progress lasts for this visit.
  }
}
