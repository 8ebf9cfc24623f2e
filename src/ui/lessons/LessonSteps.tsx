import { ArrowLeft, ArrowRight, ChevronDown, ChevronUp, GraduationCap, PencilLine } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { FORMER_TEXTS, lessons } from "../../lessons/index.ts";
import type { Taught } from "../../lessons/teach.ts";
import { hashText } from "../../model/hash.ts";
import { type Opening, useDocument } from "../../store/document.ts";
import { type LessonProgress, noteProgress, progressOf, useLessons } from "../../store/lesson.ts";
import { seek } from "../../store/playback.ts";
import { useRun } from "../../store/run.ts";
import { currentDraftId } from "../../store/session/draft.ts";
import { useQuery } from "../../store/use-query.ts";
import { showAnswers } from "../../store/view.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { Select } from "../controls/Select.tsx";
import { useAuthoring } from "./authoring.ts";
import { useNoteArrival } from "./awaited.ts";
import { GoalStage, isMet } from "./GoalStage.tsx";
import { openLesson } from "./open-lesson.ts";
import { Predict } from "./Predict.tsx";
import { judgeGuess, Reveal } from "./Reveal.tsx";
import "./lessons.css";

const [PREDICT, REVEAL, FIRST_GOAL] = [0, 1, 2];

/** Resumes with the text that the learner left or, unless the lesson is done, began with. Any other starts it afresh. */
function useProgress(title: string, isCurrent: boolean): LessonProgress | undefined {
  const text = useRun((run) => run.shown?.text ?? "");
  const opening = useDocument((document) => document.opening);
  const resumed = useRef<Opening>(undefined);
  useEffect(() => {
    if (!isCurrent || text !== useDocument.getState().text) return;
    const hash = hashText(text);
    const { text: left, start, done, author } = progressOf(title);
    const isReworded = left === FORMER_TEXTS.get(title) && lessons.some((lesson) => lesson.text === text);
    const afresh = resumed.current !== opening && !isReworded && left !== hash && (done || start !== hash);
    if (resumed.current !== opening && !afresh && author) useAuthoring.setState(true);
    resumed.current = opening;
    noteProgress(title, {
      text: hash,
      draft: currentDraftId(),
      author: useAuthoring.getState(),
      ...(afresh && { stage: PREDICT, start: hash }),
    });
  }, [title, isCurrent, text, opening]);
  return useLessons(({ progress }) => (resumed.current ? progress.get(title) : undefined));
}

function NextLesson({ title }: { title: string }): ReactNode {
  const index = lessons.findIndex((lesson) => lesson.title === title);
  const next = index < 0 ? undefined : lessons[index + 1];
  if (!next) return <span className="muted">Lesson complete.</span>;
  return (
    <Button small variant="primary" icon={ArrowRight} title={next.title} onClick={() => openLesson(next)}>
      Next lesson
    </Button>
  );
}

function Stage({ lesson, stage, progress }: { lesson: Taught; stage: number; progress: LessonProgress }): ReactNode {
  const { title, prediction, goals } = lesson;
  const goal = goals[stage - FIRST_GOAL];
  const isLast = stage >= REVEAL + goals.length;
  const finished = isLast && (goal ? isMet(goal) : stage > REVEAL);
  useEffect(() => {
    if (finished) noteProgress(title, { done: true });
  }, [finished, title]);

  const onGuess = useCallback(
    (node: string | null) => {
      if (!prediction) return;
      noteProgress(title, { stage: REVEAL, guess: node, judged: judgeGuess(prediction, node) });
      seek(prediction.showAt);
      showAnswers(prediction.panel);
    },
    [title, prediction],
  );
  const onNext = (): void => noteProgress(title, { stage: stage + 1 });

  if (stage === PREDICT && prediction)
    return <Predict intro={lesson.intro} prediction={prediction} onGuess={onGuess} />;
  if (stage <= REVEAL) return <Reveal lesson={lesson} progress={progress} onNext={onNext} />;
  if (!goal)
    return (
      <div className="lesson-actions">
        <NextLesson title={title} />
      </div>
    );
  const nextGoal = (
    <Button small variant="primary" icon={ArrowRight} onClick={onNext}>
      Next goal
    </Button>
  );
  return <GoalStage key={stage} goal={goal} next={isLast ? <NextLesson title={title} /> : nextGoal} />;
}

/** Goes straight to any stage, as a learner who guessed right would find it. */
function StagePicker({ lesson: { title, prediction, goals }, stage }: { lesson: Taught; stage: number }): ReactNode {
  const names = ["Question", prediction ? "Answer" : "Introduction", ...goals.map((_, at) => `Goal ${at + 1}`)];
  const options = names.map((label, at) => ({ label, value: String(at) })).slice(prediction ? PREDICT : REVEAL);
  function preview(chosen: number): void {
    noteProgress(title, { stage: chosen, guess: prediction?.nodes[0] ?? null, judged: undefined });
    if (prediction && chosen === REVEAL) seek(prediction.showAt);
  }
  const value = String(Math.min(stage, names.length - 1));
  return <Select label="Stage to preview" value={value} options={options} onChange={(at) => preview(Number(at))} />;
}

/** Until `isCurrent`, the lesson is that of the text before, which may be another lesson. */
function Card({ lesson, isCurrent }: { lesson: Taught; isCurrent: boolean }): ReactNode {
  const { title, prediction, goals } = lesson;
  const [folded, setFolded] = useState(false);
  const isAuthor = useAuthoring();
  const progress = useProgress(title, isCurrent);
  if (!progress) return null;
  const first = prediction ? PREDICT : REVEAL;
  const stage = Math.max(first, progress.stage);
  const stages = FIRST_GOAL + goals.length - first;
  return (
    <section className="lesson" aria-label="Lesson">
      <header>
        <GraduationCap aria-hidden className="lesson-icon" />
        <h2 title={title}>{title}</h2>
        {isAuthor ? (
          <StagePicker lesson={lesson} stage={stage} />
        ) : (
          <span className="muted">
            {Math.min(stages, stage - first + 1)} of {stages}
          </span>
        )}
        {(isAuthor || lessons.every((builtIn) => builtIn.title !== title)) && (
          <IconButton
            small
            icon={PencilLine}
            label="Preview as its author"
            aria-pressed={isAuthor}
            onClick={() => {
              useAuthoring.setState(!isAuthor);
              noteProgress(title, { author: !isAuthor });
            }}
          />
        )}
        <IconButton
          small
          icon={ArrowLeft}
          label="Back a stage"
          disabled={stage === first}
          onClick={() => noteProgress(title, { stage: stage - 1 })}
        />
        <IconButton
          small
          icon={folded ? ChevronDown : ChevronUp}
          label={folded ? "Unfold the lesson" : "Fold the lesson"}
          onClick={() => setFolded(!folded)}
        />
      </header>
      {/* Only hidden, since the question must go on keeping its answer back. */}
      <div className="lesson-stage" aria-live="polite" hidden={folded}>
        <Stage lesson={lesson} stage={stage} progress={progress} />
      </div>
    </section>
  );
}

export function LessonSteps(): ReactNode {
  const { data: lesson, pending } = useQuery("lessons.lesson", null);
  useNoteArrival(pending);
  return lesson ? <Card key={lesson.title} lesson={lesson} isCurrent={!pending} /> : null;
}
