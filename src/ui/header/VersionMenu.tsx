import { ChevronDown, Columns2 } from "lucide-react";
import type { ReactNode } from "react";
import { DEFAULT_VERSION, KUBERNETES_RELEASES, type KubernetesRelease, upgradeTargetOf } from "../../model/releases.ts";
import { useOverlay } from "../../store/overlay.ts";
import { chooseRelease, compareWithRelease } from "../../store/release.ts";
import { useRun } from "../../store/run.ts";
import { Button } from "../controls/Button.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../controls/Menu.tsx";

const NEWEST_FIRST = KUBERNETES_RELEASES.toReversed();

export function VersionMenu(): ReactNode {
  const current = useRun((run) => run.timeline?.scheduler ?? DEFAULT_VERSION);
  const stale = useRun((run) => run.stale);
  const predicting = useOverlay((overlay) => overlay.scoresHidden);
  const target = upgradeTargetOf(current);
  const item = ({ version, hint }: KubernetesRelease): ReactNode => (
    <MenuItem key={version} hint={hint} checked={version === current} onSelect={() => chooseRelease(version)}>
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
      {target && (
        <>
          <MenuItem
            icon={Columns2}
            hint={`Compare ${current} with ${target}`}
            disabled={stale || predicting}
            onSelect={() => compareWithRelease(target)}
          >
            What changes if I upgrade?
          </MenuItem>
          <MenuSeparator />
        </>
      )}
      <MenuLabel>Checked against the real program</MenuLabel>
      {NEWEST_FIRST.filter(({ recorded }) => recorded).map(item)}
      <MenuSeparator />
      <MenuLabel>Modelled from source</MenuLabel>
      {NEWEST_FIRST.filter(({ recorded }) => !recorded).map(item)}
    </Menu>
  );
}
