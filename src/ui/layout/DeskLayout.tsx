import { PanelLeftClose, PanelLeftOpen } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Group, Panel, Separator, usePanelRef } from "react-resizable-panels";
import { useDocument } from "../../store/document.ts";
import { foldEditor, isBlank, useLayout } from "../../store/layout.ts";
import { IconButton } from "../controls/Button.tsx";
import { LessonCard } from "../lessons/LessonCard.tsx";
import { Fillable, FillButton } from "./Fillable.tsx";
import { DumpBar } from "./parts.ts";
import { Stage } from "./Stage.tsx";
import { TextPane } from "./TextPane.tsx";
import { AnswersPane, InputsPane } from "./tabbed.ts";

const LEFT_SIZE = "37%";
const RAIL_WIDTH = 32;

/** What is left of the editor when it is folded away. */
function Rail(): ReactNode {
  const hasText = useDocument(({ text }) => !isBlank(text));
  return (
    <button type="button" className="rail" aria-label="Unfold the editor" onClick={() => foldEditor(false)}>
      <PanelLeftOpen aria-hidden />
      <span>Editor</span>
      {hasText && <i title="The text holds your changes" />}
    </button>
  );
}

function EditorPanel({ folded }: { folded: boolean }): ReactNode {
  const panel = usePanelRef();
  useEffect(() => {
    if (folded) panel.current?.collapse();
    else if (panel.current?.isCollapsed()) panel.current.resize(LEFT_SIZE);
  }, [folded, panel]);
  return (
    <Panel
      panelRef={panel}
      defaultSize={LEFT_SIZE}
      minSize={280}
      collapsible
      collapsedSize={RAIL_WIDTH}
      // A drag of the divider folds and unfolds it too.
      onResize={({ inPixels }, _, before) => {
        const isShut = inPixels < 2 * RAIL_WIDTH;
        if (before && isShut !== before.inPixels < 2 * RAIL_WIDTH) useLayout.setState({ editorFolded: isShut });
      }}
    >
      <Fillable panel="editor">
        {folded && <Rail />}
        <div className="column" hidden={folded}>
          <LessonCard />
          <div className="fill">
            <TextPane withDumpBar={!folded}>
              <div className="editor-buttons">
                <IconButton
                  small
                  className="panel-button"
                  icon={PanelLeftClose}
                  label="Fold the editor away"
                  onClick={() => foldEditor(true)}
                />
                <FillButton panel="editor" />
              </div>
            </TextPane>
          </div>
        </div>
      </Fillable>
    </Panel>
  );
}

/** In rows, so that the grid gets the whole width when the editor folds, and the knobs stay where they are. */
export function DeskLayout(): ReactNode {
  const folded = useLayout((layout) => layout.editorFolded);
  return (
    <Group orientation="vertical">
      <Panel minSize={160}>
        <Group>
          <EditorPanel folded={folded} />
          <Separator className="divider" aria-label="Resize the editor and the grid" />
          <Panel minSize={400}>
            <Fillable panel="grid">
              <Stage aside={<FillButton panel="grid" />} />
            </Fillable>
          </Panel>
        </Group>
      </Panel>
      <Separator className="divider" aria-label="Resize the grid and the answers" />
      <Panel defaultSize="35%" minSize={36}>
        <Group>
          <Panel defaultSize={LEFT_SIZE} minSize={280} collapsible>
            <Fillable panel="inputs">
              <div className="column">
                <div className="fill">
                  <InputsPane aside={<FillButton panel="inputs" />} />
                </div>
                {folded && <DumpBar />}
              </div>
            </Fillable>
          </Panel>
          <Separator className="divider" aria-label="Resize the knobs and the answers" />
          <Panel minSize={400}>
            <Fillable panel="answers">
              <AnswersPane aside={<FillButton panel="answers" />} />
            </Fillable>
          </Panel>
        </Group>
      </Panel>
    </Group>
  );
}
