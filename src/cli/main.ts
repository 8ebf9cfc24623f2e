#!/usr/bin/env node
import { CommanderError } from "commander";
import { createProgram } from "./program.ts";
import { EXIT_STATUS, printErrors } from "./terminal.ts";

// A reader such as `head` may leave early. That is no fault, and the exit status stays the run's own.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") fail(error);
  });
}

function fail(error: Error): void {
  process.exitCode = EXIT_STATUS.badInput;
  printErrors([`error: ${error.message}`]);
}

// Nothing calls process.exit, which would cut long output short.
try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT_STATUS.badInput;
  else fail(error as Error);
}
