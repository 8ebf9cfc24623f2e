import {
  Ellipsis,
  Gauge,
  History,
  Keyboard,
  Monitor,
  Moon,
  Presentation,
  Redo2,
  RotateCcw,
  Sun,
  Undo2,
} from "lucide-react";
import type { ReactNode } from "react";
import { showDialog } from "../../store/dialogs.ts";
import { redo, undo } from "../../store/edit.ts";
import { present } from "../../store/layout.ts";
import { openExample } from "../../store/session/session.ts";
import { chooseTheme, useTheme } from "../../store/theme.ts";
import { showAnswers } from "../../store/view.ts";
import { IconButton } from "../controls/Button.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../controls/Menu.tsx";

const THEMES = [
  { choice: "system", title: "As the system", icon: Monitor },
  { choice: "light", title: "Light", icon: Sun },
  { choice: "dark", title: "Dark", icon: Moon },
] as const;

export function MoreMenu(): ReactNode {
  const chosen = useTheme((theme) => theme.choice);
  return (
    <Menu align="end" trigger={<IconButton icon={Ellipsis} label="More" />}>
      <MenuItem icon={Undo2} onSelect={undo}>
        Undo
      </MenuItem>
      <MenuItem icon={Redo2} onSelect={redo}>
        Redo
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={History} onSelect={() => showDialog("recents")}>
        Recent scenarios…
      </MenuItem>
      <MenuItem icon={RotateCcw} onSelect={openExample}>
        Open the first example
      </MenuItem>
      <MenuItem icon={Gauge} onSelect={() => showAnswers("capacity")}>
        How much fits?
      </MenuItem>
      <MenuItem icon={Presentation} onSelect={() => present(true)}>
        Present
      </MenuItem>
      <MenuItem icon={Keyboard} onSelect={() => showDialog("shortcuts")}>
        Keyboard shortcuts…
      </MenuItem>
      <MenuSeparator />
      <MenuLabel>Theme</MenuLabel>
      {THEMES.map(({ choice, title, icon }) => (
        <MenuItem key={choice} icon={icon} checked={choice === chosen} onSelect={() => chooseTheme(choice)}>
          {title}
        </MenuItem>
      ))}
    </Menu>
  );
}
