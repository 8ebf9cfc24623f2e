import type { ReactNode } from "react";
import type { Progress } from "../../model/task.ts";

export function ProgressBar({ label, progress }: { label: string; progress: Progress | undefined }): ReactNode {
  return <progress className="progress" aria-label={label} value={progress?.done ?? 0} max={progress?.total || 1} />;
}
