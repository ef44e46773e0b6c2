import { statSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { encodeFrame, FrameReader } from "./frame.js";
import { MAX_MESSAGE_BYTES } from "./message.js";
import type { RpcId, RpcReply } from "./types.js";

/** A way to reach a gateway. */
export interface Transport {
  /** Rejects when the gateway cannot be reached, or does not answer in time. */
  send(request: { id: RpcId }, timeoutMs: number): Promise<RpcReply>;
  close(): void;
}

type Settle = (outcome: RpcReply | Error) => void;

/** Whoever owns the socket gives the verdicts, so another user's is never trusted. */
function checkOwner(path: string): void {
  const user = process.getuid?.();
  if (user === undefined) return;
  // After a plain `stat` of a socket, Node's next `realpath` stops short and may break an import.
  const owner = Number(statSync(path, { bigint: true }).uid);
  if (owner !== user && owner !== 0) throw new Error(`${path} belongs to another user`);
}

/** Sends overlapping requests over one connection, opened on first use and again after a break. */
export function socketTransport(path: string): Transport {
  let current: { socket: Socket; waiting: Map<RpcId | null, Settle> } | undefined;

  function open() {
    checkOwner(path);
    const socket = connect(path);
    const waiting = new Map<RpcId | null, Settle>();
    const reader = new FrameReader();
    const onFrame = (text: string) => {
      const reply: RpcReply = JSON.parse(text);
      waiting.get(reply.id)?.(reply);
    };
    const fail = (error: Error) => {
      if (current?.socket === socket) current = undefined;
      for (const settle of waiting.values()) settle(error);
    };
    socket.on("data", (chunk) => {
      try {
        reader.push(chunk, onFrame);
      } catch (error) {
        socket.destroy(error as Error);
      }
    });
    socket.on("error", fail).on("close", () => fail(new Error("the gateway closed the connection")));
    // Each request's timer keeps the process alive; an idle connection must not.
    return { socket: socket.unref(), waiting };
  }

  return {
    send: (request, timeoutMs) =>
      new Promise((resolve, reject) => {
        const frame = encodeFrame(request);
        if (frame.length - 4 > MAX_MESSAGE_BYTES) throw new RangeError("the request is larger than 10 MiB");
        current ??= open();
        const { socket, waiting } = current;
        const settle: Settle = (outcome) => {
          clearTimeout(timer);
          if (waiting.get(request.id) === settle) waiting.delete(request.id);
          if (outcome instanceof Error) reject(outcome);
          else resolve(outcome);
        };
        const timer = setTimeout(() => settle(new Error(`no answer within ${timeoutMs} ms`)), timeoutMs);
        waiting.set(request.id, settle);
        socket.write(frame);
      }),
    close: () => current?.socket.destroy(),
  };
}
