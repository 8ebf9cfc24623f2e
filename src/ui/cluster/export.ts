import { exportPng, exportSvg, type Side } from "../../grid/export.ts";
import { frameAt } from "../../model/frame.ts";
import { useRun } from "../../store/run.ts";
import { currentGridView } from "./state.ts";

function sides(): Side[] {
  const view = currentGridView();
  const before = useRun.getState().baseline?.timeline;
  if (!before) return [{ view }];
  const { timeline, groupBy, zoom, showsDaemons } = view;
  // The baseline has no scores, and both heat maps must show the same thing.
  const shared = { groupBy, zoom, showsDaemons, heat: view.heat === "score" ? "cpu" : view.heat } as const;
  return [
    { title: "Before", view: { ...shared, timeline: before, beside: timeline, frame: frameAt(before) } },
    { title: "After", view: { ...view, ...shared, beside: before } },
  ];
}

export function gridSvg(): Blob {
  return new Blob([exportSvg(sides())], { type: "image/svg+xml" });
}

export function gridPng(): Promise<Blob> {
  return exportPng(sides());
}
