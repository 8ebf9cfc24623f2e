import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { until } from "./until.ts";

export const LOOPBACK = "127.0.0.1";

/** One of the real programs, from `KUBE_BIN` or else the PATH. It never outlives this process. */
export class Program {
  readonly #name: string;
  readonly #kill: () => void;
  readonly #closed: Promise<void>;
  #lastWords = "";
  #running = true;

  constructor(name: string, flags: readonly string[], onLogLine?: (line: string) => void) {
    const child = spawn(join(process.env.KUBE_BIN ?? "", name), flags, { stdio: ["ignore", "ignore", "pipe"] });
    this.#name = name;
    this.#kill = () => child.kill("SIGKILL");
    process.prependListener("exit", this.#kill);
    createInterface({ input: child.stderr }).on("line", (line) => {
      this.#lastWords = line;
      onLogLine?.(line);
    });
    child.on("error", ({ message }) => {
      this.#lastWords = `${message}. Set KUBE_BIN to the folder that holds it.`;
    });
    this.#closed = new Promise((resolve) => {
      child.on("close", () => {
        this.#running = false;
        process.off("exit", this.#kill);
        resolve();
      });
    });
  }

  /** Waits for something that this program should bring about, and fails at once if it ends instead. */
  until: typeof until = (what, probe, pace) =>
    until(
      what,
      () => {
        if (!this.#running) throw new Error(`${this.#name} ended: ${this.#lastWords}`);
        return probe();
      },
      pace,
    );

  stop(): Promise<void> {
    this.#kill();
    return this.#closed;
  }
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
