import "./ui/theme/tokens.css";
import "./ui/theme/base.css";
import "./ui/controls/controls.css";
import "./ui/layout/layout.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { FIRST_VISIT } from "./scenario/first-visit.ts";
import { open } from "./store/edit.ts";
import { startRunner } from "./store/runner.ts";
import { startTheme } from "./store/theme.ts";
import { App } from "./ui/App.tsx";
import { listenForShortcuts } from "./ui/shortcuts.ts";

startTheme(new URLSearchParams(location.search).get("theme"));
startRunner();
listenForShortcuts();
open({ text: location.hash.startsWith("#yaml=") ? decodeURIComponent(location.hash.slice(6)) : FIRST_VISIT });

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
