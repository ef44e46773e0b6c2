import { setMaxListeners } from "node:events";
import type { Socket } from "node:net";
import {
  encodeFrame,
  FrameReader,
  INVALID_REQUEST,
  parseMessage,
  type RpcReply,
  rpcError,
} from "@clawsentry/ahp/wire";
import type { Listener } from "../connections.js";
import type { MessageHandler } from "../rpc/handler.js";
import type { Caller } from "../rpc/judge.js";

const MAX_IN_FLIGHT = 1024;

/** Answers length-prefixed frames on one connection. */
export function serveFrames(
  socket: Socket,
  handle: MessageHandler,
  listener: Listener,
  timeoutMs: number,
): void {
  const { connections } = listener;
  const connection = listener.connectionOf(socket);
  const reader = new FrameReader();
  const gone = new AbortController();
  setMaxListeners(MAX_IN_FLIGHT, gone.signal);
  const caller: Caller = { local: true, signal: () => gone.signal };
  let ending = false;
  let timer: NodeJS.Timeout | undefined;

  function send(reply: RpcReply | undefined) {
    if (reply && socket.writable) socket.write(encodeFrame(reply));
    if (ending && connection.working === 0) socket.destroySoon();
    else pace();
  }
  /** A client that sends faster than it reads is made to wait. */
  function pace() {
    if (ending || socket.writableNeedDrain || connection.working >= MAX_IN_FLIGHT) socket.pause();
    else if (socket.isPaused()) socket.resume();
  }
  function finish(problem?: string) {
    if (ending) return;
    ending = true;
    clearTimeout(timer);
    gone.abort();
    send(problem ? rpcError(null, INVALID_REQUEST, problem) : undefined);
  }
  function onFrame(text: string) {
    clearTimeout(timer);
    timer = undefined;
    const read = parseMessage(text);
    if ("problem" in read) return send(rpcError(read.id, read.code, read.problem));
    // Its answer could not be sent, and the client will ask again.
    if (!connection.socket.writable) return;
    connections.begin(connection);
    handle(read.message, caller).then((reply) => {
      connections.end(connection);
      send(reply);
    });
  }
  function onStall() {
    if (socket.isPaused()) timer?.refresh();
    else finish("the rest of the frame did not arrive in time");
  }

  socket.on("data", (chunk) => {
    try {
      reader.push(chunk, onFrame);
    } catch (error) {
      return finish((error as Error).message);
    }
    if (reader.pending > 0) timer ??= setTimeout(onStall, timeoutMs);
    pace();
  });
  socket.on("drain", pace);
  socket.on("end", () => finish(reader.pending > 0 ? "the frame was cut short" : undefined));
  socket.on("error", () => socket.destroy()).on("close", () => finish());
}
