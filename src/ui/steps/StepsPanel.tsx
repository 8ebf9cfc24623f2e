import type { ReactNode } from "react";

export function StepsPanel(): ReactNode {
  return null;
}
