import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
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

class PortInUse extends Error {}

/** `opened` answers for the scenario that `open` was given. */
export async function serveFolder(folder: string, port: number, opened?: RequestListener): Promise<Server> {
  if (!existsSync(join(folder, "index.html"))) throw new Error(`the page is not in ${folder}. Run npm run build.`);
  // `dev` reads the folder at each request and has the browser revalidate, so a new build shows at once.
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    response.setHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY);
    (opened && request.url === "/opened" ? opened : files)(request, response);
  }).listen(port, LOOPBACK);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE" ? new PortInUse(`port ${port} is in use. Choose another with --port.`) : error;
  });
  return server;
}

export function portOption(): Option {
  return new Option("--port <n>", "the port; 0 takes any free one").env("PORT").argParser(wholeNumber(0, 65_535));
}

/** Gives the page's address. Without a port it takes the usual one, or any if that is in use. */
export async function servePage(port: number | undefined, opened?: RequestListener): Promise<string> {
  // The built command is dist/cli/main.js, beside dist/site.
  const folder = join(import.meta.dirname, "../site");
  const server = await serveFolder(folder, port ?? DEFAULT_PORT, opened).catch((error: unknown) => {
    if (port === undefined && error instanceof PortInUse) return serveFolder(folder, 0, opened);
    throw error;
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

export function serveCommand(): Command {
  return new Command("serve")
    .description("serve the page on this machine (the default)")
    .addOption(portOption().default(DEFAULT_PORT))
    .allowExcessArguments()
    .allowUnknownOption()
    .action(async (options: { port: number }, command: Command) => {
      // As the default command, this one is also handed any word that names no other.
      const [word] = command.args;
      if (word) command.error(`error: unknown ${word.startsWith("-") ? "option" : "command"} '${word}'`);
      print([`Affinity Playground is at ${await servePage(options.port)}`, "Press Ctrl+C to stop."]);
    });
}
