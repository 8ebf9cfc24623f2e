import { type ReactNode, useEffect } from "react";
import type { Prediction } from "../../lessons/prediction.ts";
import { useOverlay } from "../../store/overlay.ts";
import { seek } from "../../store/playback.ts";
import { useQuery } from "../../store/use-query.ts";
import { hoverNode, pinNode, useView } from "../../store/view.ts";
import { Button } from "../controls/Button.tsx";
import { useAuthoring } from "./authoring.ts";

interface PredictProps {
  intro: string;
  prediction: Prediction;
  onGuess(node: string | null): void;
}

/** Holds the run just before the answer, and takes a click on a node as the guess. */
export function Predict({ intro, prediction, onGuess }: PredictProps): ReactNode {
  useEffect(() => seek(prediction.askAt), [prediction]);

  useEffect(() => {
    useOverlay.setState({ scoresHidden: true });
    return () => useOverlay.setState({ scoresHidden: false });
  }, []);

  const isAuthor = useAuthoring();
  const { data: lines } = useQuery("lessons.answer", null);
  useEffect(() => {
    useOverlay.setState({ hiddenLines: isAuthor ? undefined : (lines ?? []) });
    return () => useOverlay.setState({ hiddenLines: undefined });
  }, [isAuthor, lines]);

  useEffect(() => {
    pinNode(undefined);
    return useView.subscribe(({ pinned }) => {
      if (!pinned) return;
      // The guessed node's card would cover the answer.
      pinNode(undefined);
      hoverNode(undefined);
      onGuess(pinned.node);
    });
  }, [onGuess]);

  return (
    <>
      <div className="lesson-prose">
        <p>{intro}</p>
        <p>
          <strong>{prediction.question}</strong>
        </p>
      </div>
      <div className="lesson-actions">
        <span className="muted">Click a node, or</span>
        <Button small onClick={() => onGuess(null)}>
          {prediction.otherwise}
        </Button>
      </div>
    </>
  );
}
