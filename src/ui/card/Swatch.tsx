import type { ReactNode } from "react";
import type { ScoreTopic } from "../../model/explanation.ts";
import "./card.css";

export function Swatch({ topic }: { topic: ScoreTopic }): ReactNode {
  return <span className="swatch" style={{ background: `var(--topic-${topic})` }} />;
}
