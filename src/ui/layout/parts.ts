// Everything but the grid and its timeline is fetched after the first run.
import { deferred } from "./deferred.tsx";

export const Dividers = deferred(async () => (await import("./Dividers.tsx")).Dividers);
export const EditorPane = deferred(async () => (await import("../editor/EditorPane.tsx")).EditorPane);
export const KnobsPanel = deferred(async () => (await import("../knobs/KnobsPanel.tsx")).KnobsPanel);
export const OpenButton = deferred(async () => (await import("../import/OpenButton.tsx")).OpenButton);
export const DumpBar = deferred(async () => (await import("../import/DumpBar.tsx")).DumpBar);
export const AttentionPanel = deferred(async () => (await import("../attention/AttentionPanel.tsx")).AttentionPanel);
export const OddsPanel = deferred(async () => (await import("../answers/OddsPanel.tsx")).OddsPanel);
export const SafetyPanel = deferred(async () => (await import("../answers/SafetyPanel.tsx")).SafetyPanel);
export const CapacityPanel = deferred(async () => (await import("../capacity/CapacityPanel.tsx")).CapacityPanel);
export const FixesPanel = deferred(async () => (await import("../answers/FixesPanel.tsx")).FixesPanel);
export const AutoscalerPanel = deferred(
  async () => (await import("../autoscaler/AutoscalerPanel.tsx")).AutoscalerPanel,
);
export const StepsPanel = deferred(async () => (await import("../steps/StepsPanel.tsx")).StepsPanel);
export const CompareButton = deferred(async () => (await import("../compare/CompareButton.tsx")).CompareButton);
export const CompareView = deferred(async () => (await import("../compare/CompareView.tsx")).CompareView);
export const LessonsMenu = deferred(async () => (await import("../lessons/LessonsMenu.tsx")).LessonsMenu);
export const WhyPanel = deferred(async () => (await import("../why/WhyPanel.tsx")).WhyPanel);
export const ProblemsPanel = deferred(async () => (await import("../problems/ProblemsPanel.tsx")).ProblemsPanel);
export const NodeCard = deferred(async () => (await import("../card/NodeCard.tsx")).NodeCard);
export const VersionMenu = deferred(async () => (await import("../header/VersionMenu.tsx")).VersionMenu);
export const MoreMenu = deferred(async () => (await import("../header/MoreMenu.tsx")).MoreMenu);
export const ShareButton = deferred(async () => (await import("../share/ShareButton.tsx")).ShareButton);
export const RecentsDialog = deferred(async () => (await import("../header/RecentsDialog.tsx")).RecentsDialog);
export const ShortcutsDialog = deferred(async () => (await import("../header/ShortcutsDialog.tsx")).ShortcutsDialog);
export const ShareDialog = deferred(async () => (await import("../share/ShareDialog.tsx")).ShareDialog);
export const ExportMenu = deferred(async () => (await import("../share/ExportMenu.tsx")).ExportMenu);
export const AutoscalerOverlay = deferred(
  async () => (await import("../autoscaler/AutoscalerOverlay.tsx")).AutoscalerOverlay,
);
export const ExpectationTicks = deferred(
  async () => (await import("../answers/ExpectationTicks.tsx")).ExpectationTicks,
);
