import { ArrowRight, Columns2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Prediction } from "../../lessons/prediction.ts";
import type { Taught } from "../../lessons/teach.ts";
import { setBaseline, useDocument } from "../../store/document.ts";
import type { LessonProgress } from "../../store/lesson.ts";
import { seek } from "../../store/playback.ts";
import { Button } from "../controls/Button.tsx";
import { ToneIcon } from "../controls/Notice.tsx";

export function judgeGuess({ nodes, answer }: Prediction, guess: string | null): NonNullable<LessonProgress["judged"]> {
  return { right: guess === null ? nodes.length === 0 : nodes.includes(guess), answer };
}

function Answer({
  prediction,
  progress: { guess, judged },
}: {
  prediction: Prediction;
  progress: LessonProgress;
}): ReactNode {
  const { right, answer } = judged ?? judgeGuess(prediction, guess);
  const wrong = guess === null ? "No." : `Not ${guess}.`;
  return (
    <p className="lesson-line">
      <ToneIcon tone={right ? "good" : "warning"} />
      <strong>
        {right ? "Right." : wrong} {answer}
      </strong>
    </p>
  );
}

interface RevealProps {
  lesson: Taught;
  progress: LessonProgress;
  onNext(): void;
}

export function Reveal({
  lesson: { intro, prediction, reveal, versus, goals },
  progress,
  onNext,
}: RevealProps): ReactNode {
  const comparing = useDocument(({ baseline }) => baseline !== undefined);
  return (
    <>
      <div className="lesson-prose">
        {prediction ? <Answer prediction={prediction} progress={progress} /> : <p>{intro}</p>}
        <p>{reveal}</p>
        {versus && (
          <dl className="lesson-versus">
            {versus.rows.map(({ version, outcome }) => (
              <div key={version}>
                <dt>{version}</dt>
                <dd>{outcome}</dd>
              </div>
            ))}
          </dl>
        )}
      </div>
      <div className="lesson-actions">
        <Button
          small
          variant="primary"
          icon={ArrowRight}
          onClick={() => {
            if (versus) setBaseline(undefined);
            onNext();
          }}
        >
          {goals.length > 0 ? "Your turn" : "Finish"}
        </Button>
        {versus && (
          <Button
            small
            icon={Columns2}
            aria-pressed={comparing}
            onClick={() => {
              setBaseline(comparing ? undefined : { text: versus.text, dump: useDocument.getState().dump });
              seek(comparing && prediction ? prediction.showAt : Number.POSITIVE_INFINITY);
            }}
          >
            Side by side
          </Button>
        )}
      </div>
    </>
  );
}
