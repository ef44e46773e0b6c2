import { randomUUID } from "node:crypto";
import { messageOf } from "@clawsentry/common";
import { type EventStream, eventStream } from "@clawsentry/common/events";
import { ModelError } from "@clawsentry/models";
import type { Context } from "hono";
import * as v from "valibot";
import { withFiles } from "../attachments.js";
import type { Handled, LocalAgent } from "../local-agent.js";
import type { Outlet } from "../types.js";
import { apiOrigin } from "./api-origin.js";
import { messagesSchema, readMessages } from "./client-messages.js";
import { failure, readJson } from "./replies.js";

const requestSchema = v.object({
  messages: messagesSchema,
  session_id: v.nullish(v.pipe(v.string(), v.regex(/^\P{Cc}{1,300}$/u, "expected 1 to 300 characters"))),
  user: v.nullish(v.pipe(v.string(), v.regex(/^\P{Cc}{0,128}$/u, "expected up to 128 characters"))),
  stream: v.nullish(v.boolean()),
  stream_options: v.nullish(v.object({ include_usage: v.nullish(v.boolean()) })),
});

function problemOf(
  error: unknown,
  { conceal, setup }: LocalAgent,
): [status: 500 | 502 | 504, string, string] {
  if (error instanceof DOMException && error.name === "TimeoutError") {
    return [504, `The turn took over ${setup.config.api.timeout} s (api.timeout).`, "timeout_error"];
  }
  const message = conceal(messageOf(error));
  return error instanceof ModelError ? [502, message, "provider_error"] : [500, message, "server_error"];
}

function endingOf({ stopReason, usage: { inputTokens, outputTokens } }: Handled & { ok: true }) {
  const reasons = {
    stop: "stop",
    length: "length",
    "max-iterations": "length",
    "content-filter": "content_filter",
  };
  const total_tokens = inputTokens + outputTokens;
  return {
    finish_reason: reasons[stopReason],
    usage: { prompt_tokens: inputTokens, completion_tokens: outputTokens, total_tokens },
  };
}

/** One text of all that a turn says. Streamed, it includes what the model says between tool calls. */
function textOutlet(write: (text: string) => void, streamed: boolean): Outlet {
  let state: "empty" | "open" | "closed" = "empty";
  const stream = (text: string) => {
    if (!text) return;
    write(state === "closed" ? `\n\n${text.trimStart()}` : text);
    state = "open";
  };
  const close = () => {
    if (state === "open") state = "closed";
  };
  const paragraph = (text: string) => {
    close();
    stream(text);
    close();
  };
  return {
    stream: streamed ? stream : undefined,
    reply: (text) => paragraph(streamed ? "" : text),
    send(text, attachments = []) {
      const files = attachments.map(({ path, caption }) => `[${caption ?? "File"}: ${path}]`);
      paragraph([text, ...files].filter(Boolean).join("\n"));
    },
    fail() {},
  };
}

export async function complete(context: Context, agent: LocalAgent): Promise<Response> {
  const request = await readJson(context, requestSchema);
  if (request instanceof Response) return request;
  const { session_id, messages, stream, stream_options } = request;
  const { workspace, config } = agent.setup;
  const { text, files, history, instructions } = readMessages(messages);
  // A client that names no session and sends more than its message keeps the conversation itself.
  const ephemeral = !session_id && messages.length > 1 ? {} : undefined;
  const origin = apiOrigin(session_id ?? (ephemeral ? "client-history" : "default"), request.user);
  if (!text.trim() && files.length === 0)
    return failure(400, `messages.${messages.length - 1}.content: it is empty`);
  const said = await withFiles(workspace, origin.sessionKey, text, files).catch(messageOf);
  if (typeof said === "string") return failure(400, said);

  const late = new AbortController();
  const timer = setTimeout(() => late.abort(new DOMException("", "TimeoutError")), config.api.timeout * 1000);
  const signal = AbortSignal.any([context.req.raw.signal, late.signal]);
  const run = (outlet: Outlet) =>
    agent
      .handle({ ...said, history, instructions, ephemeral, origin, outlet, signal })
      .finally(() => clearTimeout(timer));
  const head = {
    id: `chatcmpl-${randomUUID()}`,
    created: Math.floor(Date.now() / 1000),
    model: agent.model.id,
  };

  if (!stream) {
    const pieces: string[] = [];
    const handled = await run(textOutlet((piece) => pieces.push(piece), false));
    if (!handled.ok) return failure(...problemOf(handled.error, agent));
    const { finish_reason, usage } = endingOf(handled);
    const message = { role: "assistant", content: pieces.join("") };
    return Response.json({
      ...head,
      object: "chat.completion",
      choices: [{ index: 0, message, finish_reason }],
      usage,
    });
  }

  // The status waits for the first text, so that a turn which fails at once gets an error's own.
  return new Promise((respond) => {
    let events: EventStream | undefined;
    const chunk = (rest: object) => events?.send({ ...head, object: "chat.completion.chunk", ...rest });
    const choice = (delta: object, finish_reason: string | null = null) => {
      const role = events ? {} : { role: "assistant" };
      events ??= eventStream();
      respond(events.response);
      chunk({ choices: [{ index: 0, delta: { ...role, ...delta }, finish_reason }] });
    };
    void run(textOutlet((content) => choice({ content }), true)).then((handled) => {
      if (handled.ok) {
        const { finish_reason, usage } = endingOf(handled);
        choice({}, finish_reason);
        if (stream_options?.include_usage) chunk({ choices: [], usage });
        return events?.end("[DONE]");
      }
      const [status, message, type] = problemOf(handled.error, agent);
      events?.end(JSON.stringify({ error: { message, type } }));
      respond(failure(status, message, type));
    });
  });
}
