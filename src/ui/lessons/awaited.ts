// A lesson arrives a moment after its run, which would show the answer before the question.
import { useEffect, useMemo } from "react";
import { create } from "zustand";
import { type Opening, useDocument } from "../../store/document.ts";
import { useEmbed } from "../../store/embed.ts";
import { useRun } from "../../store/run.ts";
// It must see every opening, so it loads with the page.
import "./authoring.ts";

const useArrived = create<{ opening?: Opening }>(() => ({}));

/** A cheap guess, so that other scenarios neither fetch a lesson's code nor ask the worker. */
export function useMayBeLesson(): boolean {
  const text = useRun((run) => run.shown?.text);
  return useMemo(() => text?.includes("lesson") ?? false, [text]);
}

function useShownOpening(): Opening | undefined {
  const shown = useRun((run) => run.shown?.text);
  return useDocument(({ text, opening }) => (text === shown ? opening : undefined));
}

/** True from the first run of a text that was opened until the worker has said what its lesson is. */
export function useLessonAwaited(): boolean {
  const mayBeLesson = useMayBeLesson();
  const embedded = useEmbed(({ embed }) => Boolean(embed));
  const opening = useShownOpening();
  const arrived = useArrived((state) => state.opening);
  return mayBeLesson && !embedded && opening !== undefined && opening !== arrived;
}

export function useNoteArrival(pending: boolean): void {
  const opening = useShownOpening();
  useEffect(() => {
    if (opening && !pending) useArrived.setState({ opening });
  }, [opening, pending]);
}
