import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import type { FieldRef } from "../../model/field.ts";
import type { AutoscalerVersion } from "../../model/versions.ts";
import { edit } from "../../store/edit.ts";
import { Button } from "../controls/Button.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../controls/Menu.tsx";

const FIELD: FieldRef = { object: "Scenario", path: ["spec", "autoscaler", "version"] };

const HINTS: Record<AutoscalerVersion, string> = {
  "1.31": "Its first loop matches recordings of 1.31.5",
  "1.34": "kube-system pods keep a node for only an hour",
  "0.5.2": "From 2017, with a real hostname on its imagined node",
};

export function VersionMenu({ current }: { current: AutoscalerVersion }): ReactNode {
  const item = (value: AutoscalerVersion): ReactNode => (
    <MenuItem
      hint={HINTS[value]}
      checked={value === current}
      onSelect={() => edit([{ op: "set", field: FIELD, value }])}
    >
      Autoscaler {value}
    </MenuItem>
  );
  const trigger = (
    <Button small>
      Autoscaler {current}
      <ChevronDown aria-hidden className="muted" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuLabel>Checked against the real program</MenuLabel>
      {item("1.31")}
      <MenuSeparator />
      <MenuLabel>Modelled from source</MenuLabel>
      {item("1.34")}
      {item("0.5.2")}
    </Menu>
  );
}
