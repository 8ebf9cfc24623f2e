import type { ReactNode } from "react";

export function LessonCard(): ReactNode {
  return null;
}
