#!/usr/bin/env node
import { CommanderError } from "commander";
import { watchProgress } from "../api/progress.ts";
import { createProgram } from "./program.ts";
import { progress } from "./progress.ts";
import { EXIT_STATUS, printErrors } from "./terminal.ts";

// A reader such as `head` may leave early. That is no fault, and the exit status stays the run's own.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(error);
});
// There is nowhere left to report this one.
process.stderr.on("error", () => {});

function fail(error: Error): void {
  process.exitCode = EXIT_STATUS.badInput;
  printErrors([`error: ${error.message}`]);
}

watchProgress((report) => progress.show("Working", report));
process.on("exit", progress.erase);

// Nothing calls process.exit, which would cut long output short.
try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT_STATUS.badInput;
  else fail(error as Error);
}
