import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import type { SchedulerVersion } from "../../model/versions.ts";
import { edit } from "../../store/edit.ts";
import { useRun } from "../../store/run.ts";
import { Button } from "../controls/Button.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../controls/Menu.tsx";

const HINTS: Record<SchedulerVersion, string> = {
  "1.34": "Score for score against recordings of kube-scheduler 1.34.3",
  "1.36": "Today's plugins, with the changes since 1.34",
  "1.5": "Scores of 0–10, and a defect across namespaces",
  "1.4": "Scores of 0–10, with affinity as an annotation",
};

export function VersionMenu(): ReactNode {
  const current = useRun((run) => run.timeline?.scheduler ?? "1.34");
  const item = (version: SchedulerVersion): ReactNode => (
    <MenuItem
      key={version}
      hint={HINTS[version]}
      checked={version === current}
      onSelect={() => edit([{ op: "set", field: { object: "Scenario", path: ["spec", "scheduler"] }, value: version }])}
    >
      Kubernetes {version}
    </MenuItem>
  );
  return (
    <Menu
      align="end"
      trigger={
        <Button variant="quiet">
          <span>
            <span className="wide-only">Kubernetes </span>
            {current}
          </span>
          <ChevronDown aria-hidden className="muted" />
        </Button>
      }
    >
      <MenuLabel>Checked against the real program</MenuLabel>
      {item("1.34")}
      <MenuSeparator />
      <MenuLabel>Modelled from source</MenuLabel>
      {(["1.36", "1.5", "1.4"] as const).map(item)}
    </Menu>
  );
}
