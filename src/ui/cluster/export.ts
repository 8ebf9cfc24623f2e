import { exportPng, exportSvg } from "../../grid/export.ts";
import { currentGridView } from "./state.ts";

export function gridSvg(): Blob {
  return new Blob([exportSvg(currentGridView())], { type: "image/svg+xml" });
}

export function gridPng(): Promise<Blob> {
  return exportPng(currentGridView());
}
