import type { ReactNode } from "react";

export function LessonsMenu(): ReactNode {
  return null;
}
