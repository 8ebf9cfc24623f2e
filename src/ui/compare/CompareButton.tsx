import { Columns2 } from "lucide-react";
import type { ReactNode } from "react";
import { leaveComparison, pinBaseline } from "../../store/compare.ts";
import { useDocument } from "../../store/document.ts";
import { useOverlay } from "../../store/overlay.ts";
import { useRun } from "../../store/run.ts";
import { Button } from "../controls/Button.tsx";

export function CompareButton(): ReactNode {
  const comparing = useDocument(({ baseline }) => baseline !== undefined);
  const hasRun = useRun(({ shown }) => shown !== undefined);
  const predicting = useOverlay((overlay) => overlay.scoresHidden);
  return (
    <Button
      variant="quiet"
      icon={Columns2}
      title={comparing ? "Stop comparing" : "Pin this scenario, then edit it to see what changes"}
      aria-pressed={comparing}
      disabled={predicting || (!hasRun && !comparing)}
      onClick={comparing ? leaveComparison : pinBaseline}
    >
      <span className="wide-only">Compare</span>
    </Button>
  );
}
