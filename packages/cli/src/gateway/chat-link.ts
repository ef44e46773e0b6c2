import type { StatePaths } from "../paths.js";
import { runningAgent } from "../state.js";

const absent = () =>
  Response.json(
    { error: "No local agent is running. `clawsentry agent serve` starts one." },
    { status: 503 },
  );

/** Passes the chat page's request to the running agent, under the agent's token in place of the operator's. */
export async function askAgent(paths: StatePaths, request: Request): Promise<Response> {
  const agent = runningAgent(paths);
  if (!agent) return absent();
  const { pathname, searchParams } = new URL(request.url);
  searchParams.delete("token");
  const { method, body, signal } = request;
  const headers = { authorization: `Bearer ${agent.token}` };
  const url = `${agent.url}${pathname}?${searchParams}`;
  const reply = await fetch(url, { method, headers, body, duplex: "half", signal }).catch(() => undefined);
  if (!reply) return absent();
  const { status } = reply;
  if (!reply.ok) {
    const { error } = (await reply.json()) as { error: { message: string } };
    // The page would take a 401 for its own token's.
    return status === 401 ? absent() : Response.json({ error: error.message }, { status });
  }
  const type = reply.headers.get("content-type") ?? "";
  const safety = {
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "x-accel-buffering": "no",
  };
  // An agent that stops ends the stream, and is no fault of the gateway's.
  const { readable, writable } = new TransformStream();
  reply.body?.pipeTo(writable, { preventAbort: true }).catch(() => writable.close().catch(() => {}));
  return new Response(readable, { status, headers: { "content-type": type, ...safety } });
}
