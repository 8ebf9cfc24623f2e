import { CircleCheck, CircleX, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, error: CircleX };

export type Tone = keyof typeof ICONS;

export function ToneIcon({ tone }: { tone: Tone }): ReactNode {
  const Icon = ICONS[tone];
  return <Icon className="tone-icon" data-tone={tone} role="img" aria-hidden={false} aria-label={tone} />;
}

export function Notice({ tone = "info", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <div className="notice" data-tone={tone}>
      <ToneIcon tone={tone} />
      <div>{children}</div>
    </div>
  );
}
