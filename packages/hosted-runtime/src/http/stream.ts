import { type EventStream, eventStream } from "@clawsentry/common/events";
import type { CheckedTurnRequest, TurnChunk, TurnResponse, WorkerError } from "@clawsentry/hosted-contract";
import type { Head } from "../turn/response.js";
import type { Scheduler } from "../turn/scheduler.js";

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
    let open: { head: Head; events: EventStream } | undefined;
    scheduler
      .run(request, {
        onAccepted(head) {
          open = { head, events: eventStream() };
          open.events.send(chunkOf(head, { role: "assistant" }));
          resolve(open.events.response);
        },
        onText: (content) => open?.events.send(chunkOf(open.head, { content })),
      })
      .then(
        (response) => open?.events.send(lastChunkOf(response)),
        (error: WorkerError) =>
          open
            ? open.events.send({ error: { message: error.message, status: error.status } })
            : reject(error),
      )
      .finally(() => open?.events.end("[DONE]"));
  });
}
