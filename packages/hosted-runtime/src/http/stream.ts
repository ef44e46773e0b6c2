import type { CheckedTurnRequest, TurnChunk, TurnResponse, WorkerError } from "@clawsentry/hosted-contract";
import type { Head } from "../turn/response.js";
import type { Scheduler } from "../turn/scheduler.js";

/** Proxies drop a silent connection, and a Task may take minutes. */
const KEEP_ALIVE_MS = 15_000;
const HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache",
  "x-accel-buffering": "no",
};

type Choice = TurnChunk["choices"][0];

function chunkOf(
  { id, created, model }: Head,
  delta: Choice["delta"],
  finish_reason: Choice["finish_reason"] = null,
) {
  const chunk: TurnChunk = {
    id,
    created,
    model,
    object: "chat.completion.chunk",
    choices: [{ index: 0, delta, finish_reason }],
  };
  return chunk;
}

function lastChunkOf(response: TurnResponse): TurnChunk {
  const [{ message, finish_reason }] = response.choices;
  return { ...response, ...chunkOf(response, {}, finish_reason), content: message.content };
}

/** Answers once the turn is accepted, so that every refusal keeps its status. */
export function streamTurn(scheduler: Scheduler, request: CheckedTurnRequest): Promise<Response> {
  return new Promise((resolve, reject) => {
    let head: Head | undefined;
    let sink: ReadableStreamDefaultController<Uint8Array> | undefined;
    const body = new ReadableStream<Uint8Array>({
      start(controller) {
        sink = controller;
      },
      cancel() {
        sink = undefined;
      },
    });
    const write = (text: string) => sink?.enqueue(Buffer.from(`${text}\n\n`));
    const send = (event: object) => write(`data: ${JSON.stringify(event)}`);
    const keepAlive = setInterval(() => write(":"), KEEP_ALIVE_MS);

    scheduler
      .run(request, {
        onAccepted(accepted) {
          head = accepted;
          send(chunkOf(head, { role: "assistant" }));
          resolve(new Response(body, { headers: HEADERS }));
        },
        onText: (content) => head && send(chunkOf(head, { content })),
      })
      .then(
        (response) => send(lastChunkOf(response)),
        (error: WorkerError) =>
          head ? send({ error: { message: error.message, status: error.status } }) : reject(error),
      )
      .finally(() => {
        clearInterval(keepAlive);
        write("data: [DONE]");
        sink?.close();
      });
  });
}
