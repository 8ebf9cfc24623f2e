import { Option } from "commander";
import type { Safety } from "../api/index.ts";
import type { Input } from "./input.ts";
import type { ScenarioOptions } from "./scenario-command.ts";

export interface VerdictFlags extends ScenarioOptions {
  allowUnchecked?: boolean;
}

export function allowUncheckedOption(): Option {
  return new Option("--allow-unchecked", "pass even though something was not simulated");
}

export function uncheckedLines(unchecked: Safety["unchecked"], input: Input): string[] {
  return unchecked.map(({ message, line }) => {
    const place = line === undefined ? undefined : input.locate(line);
    return `unchecked  ${message}${place ? ` (${place.file}:${place.line})` : ""}`;
  });
}
