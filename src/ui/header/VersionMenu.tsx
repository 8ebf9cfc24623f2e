import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { DEFAULT_VERSION, KUBERNETES_RELEASES, type KubernetesRelease } from "../../model/releases.ts";
import { edit } from "../../store/edit.ts";
import { useRun } from "../../store/run.ts";
import { Button } from "../controls/Button.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../controls/Menu.tsx";

const NEWEST_FIRST = KUBERNETES_RELEASES.toReversed();

export function VersionMenu(): ReactNode {
  const current = useRun((run) => run.timeline?.scheduler ?? DEFAULT_VERSION);
  const item = ({ version, hint }: KubernetesRelease): ReactNode => (
    <MenuItem
      key={version}
      hint={hint}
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
      {NEWEST_FIRST.filter(({ recorded }) => recorded).map(item)}
      <MenuSeparator />
      <MenuLabel>Modelled from source</MenuLabel>
      {NEWEST_FIRST.filter(({ recorded }) => !recorded).map(item)}
    </Menu>
  );
}
