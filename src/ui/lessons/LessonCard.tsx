import type { ReactNode } from "react";
import { deferred } from "../layout/deferred.tsx";
import { useMayBeLesson } from "./awaited.ts";

const LessonSteps = deferred(async () => (await import("./LessonSteps.tsx")).LessonSteps);

export function LessonCard(): ReactNode {
  return useMayBeLesson() ? <LessonSteps /> : null;
}
