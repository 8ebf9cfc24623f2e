import { create } from "zustand";

export type ThemeChoice = "system" | "light" | "dark";

export const useTheme = create<{ choice: ThemeChoice; dark: boolean }>(() => ({ choice: "system", dark: false }));

const KEY = "affinity-playground:theme";
const SYSTEM_DARK = "(prefers-color-scheme: dark)";

function applyTheme(choice: ThemeChoice): void {
  const dark = choice === "system" ? matchMedia(SYSTEM_DARK).matches : choice === "dark";
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  useTheme.setState({ choice, dark });
}

export function chooseTheme(choice: ThemeChoice): void {
  applyTheme(choice);
  try {
    localStorage.setItem(KEY, choice);
  } catch {
    // Without storage the choice lasts for this visit.
  }
}

function rememberedChoice(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** An embedding page may ask for a theme, which is then not remembered. */
export function startTheme(asked: string | null): void {
  const choice = asked ?? rememberedChoice();
  applyTheme(choice === "light" || choice === "dark" ? choice : "system");
  matchMedia(SYSTEM_DARK).addEventListener("change", () => applyTheme(useTheme.getState().choice));
}
