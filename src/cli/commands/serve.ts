import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { Command, Option } from "commander";
import sirv from "sirv";
import { CONTENT_SECURITY_POLICY } from "../content-security-policy.ts";
import { wholeNumber } from "../scenario-command.ts";
import { print } from "../terminal.ts";

const LOOPBACK = "127.0.0.1";
/** The browser keeps drafts and progress by origin, so the port should be the same each time. */
const DEFAULT_PORT = 4173;

export async function serveFolder(folder: string, port: number): Promise<Server> {
  if (!existsSync(join(folder, "index.html"))) throw new Error(`the page is not in ${folder}. Run npm run build.`);
  // `dev` reads the folder at each request and has the browser revalidate, so a new build shows at once.
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    response.setHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY);
    files(request, response);
  }).listen(port, LOOPBACK);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE" ? new Error(`port ${port} is in use. Choose another with --port.`) : error;
  });
  return server;
}

export function serveCommand(): Command {
  const port = new Option("--port <n>", "the port; 0 takes any free one")
    .env("PORT")
    .argParser(wholeNumber(0, 65_535))
    .default(DEFAULT_PORT);
  return new Command("serve")
    .description("serve the page on this machine (the default)")
    .addOption(port)
    .allowExcessArguments()
    .allowUnknownOption()
    .action(async (options: { port: number }, command: Command) => {
      // As the default command, this one is also handed any word that names no other.
      const [word] = command.args;
      if (word) command.error(`error: unknown ${word.startsWith("-") ? "option" : "command"} '${word}'`);
      // The built command is dist/cli/main.js, beside dist/site.
      const server = await serveFolder(join(import.meta.dirname, "../site"), options.port);
      const address = server.address() as AddressInfo;
      print([`Affinity Playground is at http://${LOOPBACK}:${address.port}/`, "Press Ctrl+C to stop."]);
    });
}
