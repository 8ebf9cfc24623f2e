import type { ReactNode } from "react";

export function Headline(): ReactNode {
  return null;
}
