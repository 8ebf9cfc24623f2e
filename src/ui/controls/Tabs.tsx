import { Tabs as Primitive } from "radix-ui";
import type { ReactNode } from "react";
import "./tabs.css";

export interface Tab<Id extends string> {
  id: Id;
  title: ReactNode;
  /** Mounted only while its tab is chosen. */
  content: ReactNode;
}

interface TabsProps<Id extends string> {
  label: string;
  tabs: Tab<Id>[];
  value: Id;
  onChange(id: Id): void;
  /** Stands at the far end of the row of tabs. */
  aside?: ReactNode;
}

export function Tabs<Id extends string>({ label, tabs, value, onChange, aside }: TabsProps<Id>): ReactNode {
  return (
    <Primitive.Root className="tabs" value={value} onValueChange={(id) => onChange(id as Id)}>
      <div className="tabs-bar">
        <Primitive.List className="tabs-list" aria-label={label}>
          {tabs.map(({ id, title }) => (
            <Primitive.Trigger key={id} className="tabs-tab" value={id}>
              {title}
            </Primitive.Trigger>
          ))}
        </Primitive.List>
        {aside}
      </div>
      {tabs.map(({ id, content }) => (
        <Primitive.Content key={id} className="tabs-panel" value={id}>
          {content}
        </Primitive.Content>
      ))}
    </Primitive.Root>
  );
}
