import { createHost } from "./host.ts";
import { load } from "./load.ts";
import type { Request } from "./protocol.ts";
import { findQuery } from "./registry.ts";

// A resolved promise would never let a cancel in, and nested timers are held back by 4 ms.
const { port1, port2 } = new MessageChannel();

const receive = createHost({
  load,
  findQuery,
  reply: (reply) => postMessage(reply),
  now: () => performance.now(),
  later(callback) {
    port1.onmessage = callback;
    port2.postMessage(null);
  },
});

addEventListener("message", ({ data }: MessageEvent<Request>) => receive(data));
