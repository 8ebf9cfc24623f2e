import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { LessonCard } from "../lessons/LessonCard.tsx";
import { Stage } from "./Stage.tsx";
import { TextPane } from "./TextPane.tsx";
import { AnswersPane, InputsPane } from "./tabbed.ts";

export function DeskLayout(): ReactNode {
  return (
    <Group>
      <Panel defaultSize="37%" minSize={280} collapsible>
        <Group orientation="vertical">
          <Panel minSize={80}>
            <div className="column">
              <LessonCard />
              <div className="fill">
                <TextPane />
              </div>
            </div>
          </Panel>
          <Separator className="divider" aria-label="Resize the editor and the knobs" />
          <Panel defaultSize="35%" minSize={36}>
            <InputsPane />
          </Panel>
        </Group>
      </Panel>
      <Separator className="divider" aria-label="Resize the editor and the grid" />
      <Panel minSize={400}>
        <Group orientation="vertical">
          <Panel minSize={160}>
            <Stage />
          </Panel>
          <Separator className="divider" aria-label="Resize the grid and the answers" />
          <Panel defaultSize="35%" minSize={36}>
            <AnswersPane />
          </Panel>
        </Group>
      </Panel>
    </Group>
  );
}
