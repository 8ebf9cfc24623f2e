import { PanelLeftClose, PanelLeftOpen } from "lucide-react";
import type { ReactNode } from "react";
import { useDocument } from "../../store/document.ts";
import { foldEditor, isBlank, useLayout } from "../../store/layout.ts";
import { IconButton } from "../controls/Button.tsx";
import { LessonCard } from "../lessons/LessonCard.tsx";
import { Fillable, FillButton } from "./Fillable.tsx";
import { Dividers, DumpBar } from "./parts.ts";
import { Stage } from "./Stage.tsx";
import { type PaneName, RAIL_WIDTH, useShares } from "./shares.ts";
import { TextPane } from "./TextPane.tsx";
import { AnswersPane, InputsPane } from "./tabbed.ts";

/** With a `width`, it keeps that whatever its share. */
function Pane({ name, width, children }: { name: PaneName; width?: number; children: ReactNode }): ReactNode {
  const share = useShares((shares) => shares[name]);
  return (
    <div className="pane" data-pane={name} style={{ flex: width ? `0 0 ${width}px` : `${share} 1 0` }}>
      {children}
    </div>
  );
}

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
  return (
    <Pane name="editor" width={folded ? RAIL_WIDTH : undefined}>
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
    </Pane>
  );
}

/** In rows, so that the grid gets the whole width when the editor folds, and the knobs stay where they are. */
export function DeskLayout(): ReactNode {
  const folded = useLayout((layout) => layout.editorFolded);
  return (
    <div className="desk">
      <Pane name="top">
        <EditorPanel folded={folded} />
        <Pane name="grid">
          <Fillable panel="grid">
            <Stage aside={<FillButton panel="grid" />} />
          </Fillable>
        </Pane>
      </Pane>
      <Pane name="bottom">
        <Pane name="inputs">
          <Fillable panel="inputs">
            <div className="column">
              <div className="fill">
                <InputsPane aside={<FillButton panel="inputs" />} />
              </div>
              {folded && <DumpBar />}
            </div>
          </Fillable>
        </Pane>
        <Pane name="answers">
          <Fillable panel="answers">
            <AnswersPane aside={<FillButton panel="answers" />} />
          </Fillable>
        </Pane>
      </Pane>
      <div className="dividers">
        <Dividers />
      </div>
    </div>
  );
}
