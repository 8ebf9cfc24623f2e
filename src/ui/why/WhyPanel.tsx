import type { ReactNode } from "react";

export function WhyPanel(): ReactNode {
  return null;
}
