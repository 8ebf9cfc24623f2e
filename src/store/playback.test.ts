import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { deployment, pool, ran, textOf } from "../analysis/fixture.ts";
import type { Timeline } from "../model/timeline.ts";
import { carriedView, openingView, play, seek, selectPod } from "./playback.ts";
import { useRun } from "./run.ts";
import { useView } from "./view.ts";

/** Four pods fit. */
function timelineOf(replicas: number): Timeline {
  return ran(textOf(pool({ count: 1 }), deployment("web", replicas, {}, "1"))).simulation.timeline();
}

beforeEach(() => {
  vi.useFakeTimers();
  const timeline = timelineOf(3);
  useRun.setState({ timeline });
  useView.setState(openingView(timeline, {}));
});

afterEach(() => vi.useRealTimers());

it("shows an edit's outcome, with a Pending pod selected if there is one", () => {
  expect(carriedView(timelineOf(4))).toEqual({ position: 4, pod: 3, decision: 3 });
  expect(carriedView(timelineOf(6))).toMatchObject({ pod: 4 });
});

it("keeps a chosen pod selected across edits, without rewinding", () => {
  selectPod(1);
  expect(useView.getState()).toMatchObject({ position: 3, decision: 1 });
  expect(carriedView(timelineOf(4))).toEqual({ position: 4, pod: 1, decision: 1 });
  expect(carriedView(timelineOf(1))).toEqual({ position: 1, pod: 0, decision: 0 });
});

it("stays where the user has scrubbed to", () => {
  seek(2);
  expect(carriedView(timelineOf(4))).toEqual({ position: 2, pod: 1, decision: 1 });
});

it("moves on to a pod that is still to come", () => {
  seek(0);
  selectPod(1);
  expect(useView.getState()).toMatchObject({ position: 2, decision: 1 });
});

it("plays from the start to a resting place, whose pod then stays selected", () => {
  play(2);
  expect(useView.getState()).toMatchObject({ position: 0, playing: true });
  vi.runAllTimers();
  expect(useView.getState()).toMatchObject({ position: 2, decision: 1, playing: false });
  expect(carriedView(timelineOf(4))).toEqual({ position: 4, pod: 1, decision: 1 });
});

it("falls back to the end when a link's view is beyond the run", () => {
  expect(openingView(timelineOf(2), { position: 99, decision: 99 })).toEqual({ position: 2, pod: 1, decision: 1 });
});
