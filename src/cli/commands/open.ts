import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { Command } from "commander";
import { openedFiles } from "../../api/live-dump.ts";
import { readFiles } from "../input.ts";
import { contextOption, type LiveOptions, liveFile } from "../live/cluster.ts";
import { namespaceOption } from "../scenario-command.ts";
import { print, printErrors } from "../terminal.ts";
import { portOption, servePage } from "./serve.ts";

/**
 * Hands the scenario only to a request that has the token. The token is in the address's fragment, which no browser
 * sends, and is printed here alone: a browser started with it would show it to every local user in the process list.
 */
export function guarded(token: string, scenario: object): (request: IncomingMessage, response: ServerResponse) => void {
  const expected = Buffer.from(`Bearer ${token}`);
  const body = JSON.stringify(scenario);
  return ({ headers: { authorization = "" } }, response) => {
    const given = Buffer.from(authorization);
    const isAllowed = given.length === expected.length && timingSafeEqual(given, expected);
    response.writeHead(isAllowed ? 200 : 403, { "Content-Type": "application/json", "Cache-Control": "no-store" });
    response.end(isAllowed ? body : "{}");
  };
}

export function openCommand(): Command {
  return new Command("open")
    .description("serve the page with files, or the live cluster, already loaded")
    .argument("[file...]", "YAML or JSON files; without any, the live cluster is asked")
    .addOption(portOption())
    .addOption(namespaceOption())
    .addOption(contextOption())
    .action(async (paths: string[], options: LiveOptions & { port?: number }) => {
      const files = paths.length > 0 ? await readFiles(paths) : [await liveFile(options)];
      const { text, dump, notes } = openedFiles(files, options.namespace);
      const error = notes.find(({ severity }) => severity === "error");
      if (error) throw new Error(error.message);
      printErrors(notes.map(({ severity, message }) => `${severity}: ${message}`));
      const token = randomBytes(24).toString("base64url");
      const address = await servePage(options.port, guarded(token, { text, dump }));
      print([
        `Open ${address}#open=${token}`,
        "Whoever has this address can read what it opens, until you press Ctrl+C.",
      ]);
    });
}
