import { type ReactNode, useMemo } from "react";
import { useRun } from "../../store/run.ts";
import { deferred } from "../layout/deferred.tsx";

const LessonSteps = deferred(async () => (await import("./LessonSteps.tsx")).LessonSteps);

/** Most scenarios are no lesson, and should not fetch its code or ask the worker. */
export function LessonCard(): ReactNode {
  const text = useRun((run) => run.shown?.text);
  return useMemo(() => text?.includes("lesson"), [text]) ? <LessonSteps /> : null;
}
