import "./ui/theme/tokens.css";
import "./ui/theme/base.css";
import "./ui/controls/controls.css";
import "./ui/layout/layout.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { readEmbed, useEmbed } from "./store/embed.ts";
import { startRunner } from "./store/runner.ts";
import { workOffline } from "./store/session/offline.ts";
import { startSession } from "./store/session/session.ts";
import { startTheme } from "./store/theme.ts";
import { App } from "./ui/App.tsx";
import { listenForImports } from "./ui/import/intake.ts";
import { listenForShortcuts } from "./ui/shortcuts.ts";

const query = new URLSearchParams(location.search);
const embed = readEmbed(query);

useEmbed.setState({ embed });
startTheme(query.get("theme"));
startRunner();
startSession();
listenForShortcuts();
if (!embed) listenForImports();
// A reader of someone's article should not be made to download the whole site.
if (import.meta.env.PROD && !embed) workOffline();

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
