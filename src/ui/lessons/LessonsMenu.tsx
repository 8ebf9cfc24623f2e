import { ChevronDown, Circle, CircleCheck, GraduationCap } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { SECTIONS } from "../../lessons/index.ts";
import { progressOf } from "../../store/lesson.ts";
import { Button } from "../controls/Button.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../controls/Menu.tsx";
import { openLesson } from "./open-lesson.ts";

function Lessons(): ReactNode {
  // Mounted each time that the menu opens.
  const [done] = useState(
    () => new Set(SECTIONS.flatMap(({ lessons }) => lessons).filter(({ title }) => progressOf(title).done)),
  );
  return SECTIONS.map(({ title, lessons }, index) => (
    <Fragment key={title}>
      {index > 0 && <MenuSeparator />}
      <MenuLabel>{title}</MenuLabel>
      {lessons.map((lesson) => (
        <MenuItem key={lesson.id} icon={done.has(lesson) ? CircleCheck : Circle} onSelect={() => openLesson(lesson)}>
          {lesson.title}
          {done.has(lesson) && <span className="visually-hidden"> (done)</span>}
        </MenuItem>
      ))}
    </Fragment>
  ));
}

export function LessonsMenu(): ReactNode {
  return (
    <Menu
      trigger={
        <Button variant="quiet" icon={GraduationCap}>
          <span className="wide-only">Lessons</span>
          <ChevronDown aria-hidden className="muted wide-only" />
        </Button>
      }
    >
      <Lessons />
    </Menu>
  );
}
