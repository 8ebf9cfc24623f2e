import { Circle, CircleCheck, Lightbulb } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { TaughtGoal } from "../../lessons/teach.ts";
import { edit } from "../../store/edit.ts";
import { seek } from "../../store/playback.ts";
import { revealChange } from "../../store/reveal-change.ts";
import { Button } from "../controls/Button.tsx";

export function isMet({ checks }: TaughtGoal): boolean {
  return checks.every(({ holds }) => holds);
}

/** `next` is offered once the goal is met. */
export function GoalStage({ goal, next }: { goal: TaughtGoal; next: ReactNode }): ReactNode {
  const [hinted, setHinted] = useState(false);
  // A goal is judged by how the run ends, so that is what the grid should show.
  useEffect(() => seek(Number.POSITIVE_INFINITY), []);
  const met = isMet(goal);
  return (
    <>
      <div className="lesson-prose">
        <p>
          <strong>{met ? "Goal met." : goal.task}</strong> {met && goal.after}
        </p>
        <ul className="lesson-checks">
          {goal.checks.map(({ claim, holds, found }) => (
            <li key={claim} className="lesson-line" data-holds={holds}>
              {holds ? (
                <CircleCheck role="img" aria-hidden={false} aria-label="met" />
              ) : (
                <Circle role="img" aria-hidden={false} aria-label="not met" />
              )}
              <span>
                {claim}
                {!holds && <span className="muted"> · {found}</span>}
              </span>
            </li>
          ))}
        </ul>
        {hinted && !met && <p>{goal.hint}</p>}
      </div>
      <div className="lesson-actions">
        {met && next}
        {!met && goal.hint && (
          <Button small icon={Lightbulb} aria-pressed={hinted} onClick={() => setHinted(!hinted)}>
            Hint
          </Button>
        )}
        {!met && goal.solution.length > 0 && (
          <Button small variant="quiet" onClick={() => revealChange(() => edit(goal.solution))}>
            Apply a solution
          </Button>
        )}
      </div>
    </>
  );
}
