import { ArrowLeft, ArrowRight, ChevronDown, ChevronUp, GraduationCap } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { lessons } from "../../lessons/index.ts";
import type { Taught } from "../../lessons/teach.ts";
import { hashText } from "../../model/hash.ts";
import { type Opening, useDocument } from "../../store/document.ts";
import { open } from "../../store/edit.ts";
import { type LessonProgress, noteProgress, progressOf, useLessons } from "../../store/lesson.ts";
import { seek } from "../../store/playback.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import { showAnswers } from "../../store/view.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { useNoteArrival } from "./awaited.ts";
import { GoalStage, isMet } from "./GoalStage.tsx";
import { Predict } from "./Predict.tsx";
import { Reveal } from "./Reveal.tsx";
import "./lessons.css";

const [PREDICT, REVEAL, FIRST_GOAL] = [0, 1, 2];

/** Resumes where the learner left this very text. Any other text that is opened starts the lesson afresh. */
function useProgress(title: string): LessonProgress | undefined {
  const text = useRun((run) => run.shown?.text ?? "");
  const opening = useDocument((document) => document.opening);
  const resumed = useRef<Opening>(undefined);
  useEffect(() => {
    if (text !== useDocument.getState().text) return;
    const hash = hashText(text);
    const afresh = resumed.current !== opening && progressOf(title).text !== hash;
    resumed.current = opening;
    noteProgress(title, { text: hash, ...(afresh && { stage: PREDICT }) });
  }, [title, text, opening]);
  return useLessons(({ progress }) => (resumed.current ? progress.get(title) : undefined));
}

function NextLesson({ title }: { title: string }): ReactNode {
  const index = lessons.findIndex((lesson) => lesson.title === title);
  const next = index < 0 ? undefined : lessons[index + 1];
  if (!next) return <span className="muted">Lesson complete.</span>;
  return (
    <Button small variant="primary" icon={ArrowRight} title={next.title} onClick={() => open({ text: next.text })}>
      Next lesson
    </Button>
  );
}

function Stage({ lesson, stage, guess }: { lesson: Taught; stage: number; guess: string | null }): ReactNode {
  const { title, prediction, goals } = lesson;
  const goal = goals[stage - FIRST_GOAL];
  const isLast = stage >= REVEAL + goals.length;
  const finished = isLast && (goal ? isMet(goal) : stage > REVEAL);
  useEffect(() => {
    if (finished) noteProgress(title, { done: true });
  }, [finished, title]);

  const { showAt = 0, panel = "why" } = prediction ?? {};
  const onGuess = useCallback(
    (node: string | null) => {
      noteProgress(title, { stage: REVEAL, guess: node });
      seek(showAt);
      showAnswers(panel);
    },
    [title, showAt, panel],
  );
  const onNext = (): void => noteProgress(title, { stage: stage + 1 });

  if (stage === PREDICT && prediction)
    return <Predict intro={lesson.intro} prediction={prediction} onGuess={onGuess} />;
  if (stage <= REVEAL) return <Reveal lesson={lesson} guess={guess} onNext={onNext} />;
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

function Card({ lesson }: { lesson: Taught }): ReactNode {
  const { title, prediction, goals } = lesson;
  const [folded, setFolded] = useState(false);
  const progress = useProgress(title);
  if (!progress) return null;
  const first = prediction ? PREDICT : REVEAL;
  const stage = Math.max(first, progress.stage);
  const stages = FIRST_GOAL + goals.length - first;
  return (
    <section className="lesson" aria-label="Lesson">
      <header>
        <GraduationCap aria-hidden className="lesson-icon" />
        <h2 title={title}>{title}</h2>
        <span className="muted">
          {Math.min(stages, stage - first + 1)} of {stages}
        </span>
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
      <div className="lesson-stage" aria-live="polite">
        {!folded && <Stage lesson={lesson} stage={stage} guess={progress.guess} />}
      </div>
    </section>
  );
}

export function LessonSteps(): ReactNode {
  const { data: lesson, pending } = useQuery("lessons.lesson", null);
  useNoteArrival(pending);
  return lesson ? <Card key={lesson.title} lesson={lesson} /> : null;
}
