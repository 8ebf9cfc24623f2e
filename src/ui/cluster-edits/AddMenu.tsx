import { Eraser, Gpu, Layers, Plus, Server } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Pattern } from "../../analysis/edits/patterns.ts";
import { act } from "../../store/cluster-edits.ts";
import { Button } from "../controls/Button.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../controls/Menu.tsx";
import { EmptyClusterDialog, PoolDialog, type PoolStart } from "./PoolDialogs.tsx";

const PATTERNS: { pattern: Pattern; title: string; hint: string }[] = [
  { pattern: "plain", title: "Plain", hint: "Three replicas and no rules" },
  { pattern: "spread", title: "Spread over zones", hint: "A topology spread constraint" },
  { pattern: "one-a-node", title: "One a node", hint: "Required anti-affinity to itself" },
  { pattern: "near-cache", title: "Next to its cache", hint: "Required affinity, and the cache too" },
  { pattern: "packed", title: "Packed", hint: "Preferred affinity to itself" },
  { pattern: "gpu", title: "On a GPU", hint: "One each, and the toleration" },
];

export function AddMenu(): ReactNode {
  const [dialog, setDialog] = useState<PoolStart | "empty">();
  const close = (): void => setDialog(undefined);
  const trigger = (
    <Button small icon={Plus} className="cluster-edit-add" title="Add a workload or a node">
      <span className="wide-only">Add</span>
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger} align="end">
        <MenuLabel>Workload</MenuLabel>
        {PATTERNS.map(({ pattern, title, hint }) => (
          <MenuItem key={pattern} hint={hint} onSelect={() => act({ kind: "add-workload", pattern })}>
            {title}
          </MenuItem>
        ))}
        <MenuSeparator />
        <MenuItem icon={Server} onSelect={() => act({ kind: "add-node" })}>
          One more node
        </MenuItem>
        <MenuItem icon={Layers} onSelect={() => setDialog("plain")}>
          A pool of nodes…
        </MenuItem>
        <MenuItem icon={Gpu} onSelect={() => setDialog("gpu")}>
          A tainted GPU pool…
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Eraser} onSelect={() => setDialog("empty")}>
          Start from an empty cluster…
        </MenuItem>
      </Menu>
      {dialog && dialog !== "empty" && <PoolDialog start={dialog} onClose={close} />}
      {dialog === "empty" && <EmptyClusterDialog onClose={close} />}
    </>
  );
}
