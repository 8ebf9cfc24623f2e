// The dividers lie over the panes, between empty panels of the same sizes, so that their arrival remounts nothing.
import { type ReactNode, useEffect } from "react";
import { Group, type Layout, Panel, type PanelProps, Separator, usePanelRef } from "react-resizable-panels";
import { useLayout } from "../../store/layout.ts";
import { FIRST_SHARES, type PaneName, RAIL_WIDTH, useShares } from "./shares.ts";

function follow(layout: Layout): void {
  useShares.setState(layout);
}

function Share({ name, ...limits }: { name: PaneName } & PanelProps): ReactNode {
  return <Panel id={name} defaultSize={`${FIRST_SHARES[name]}%`} {...limits} />;
}

function EditorShare(): ReactNode {
  const folded = useLayout((layout) => layout.editorFolded);
  const panel = usePanelRef();
  useEffect(() => {
    if (folded) panel.current?.collapse();
    else if (panel.current?.isCollapsed()) panel.current.resize(`${FIRST_SHARES.editor}%`);
  }, [folded, panel]);
  return (
    <Share
      name="editor"
      panelRef={panel}
      minSize={280}
      collapsible
      collapsedSize={RAIL_WIDTH}
      // A drag of the divider folds and unfolds it too.
      onResize={({ inPixels }, _, before) => {
        const isShut = inPixels < 2 * RAIL_WIDTH;
        if (before && isShut !== before.inPixels < 2 * RAIL_WIDTH) useLayout.setState({ editorFolded: isShut });
      }}
    />
  );
}

export function Dividers(): ReactNode {
  return (
    <Group orientation="vertical" onLayoutChange={follow}>
      <Share name="top" minSize={160}>
        <Group onLayoutChange={follow}>
          <EditorShare />
          <Separator className="divider" aria-label="Resize the editor and the grid" />
          <Share name="grid" minSize={400} />
        </Group>
      </Share>
      <Separator className="divider" aria-label="Resize the grid and the answers" />
      <Share name="bottom" minSize={36}>
        <Group onLayoutChange={follow}>
          <Share name="inputs" minSize={280} collapsible />
          <Separator className="divider" aria-label="Resize the knobs and the answers" />
          <Share name="answers" minSize={400} />
        </Group>
      </Share>
    </Group>
  );
}
