import { setTimeout as delay } from "node:timers/promises";
import { type CallToolResult, isInputRequiredResult } from "@modelcontextprotocol/client";
import { TASKS_EXTENSION_ID } from "@modelcontextprotocol/client/ext/tasks";
import { isText, type JsonObject } from "../json.js";
import { mayHaveActed, outcomeOf } from "./faults.js";
import { answerAll } from "./input.js";
import type { Link } from "./link.js";
import { followTask } from "./tasks.js";
import type { ToolRequest } from "./types.js";

const MAX_INPUT_ROUNDS = 10;
const ROUND_PACING_MS = 250;

/** A read, or a write whose server can tell a repeat by its key. */
function isReplayable({ tool, arguments: input }: ToolRequest): boolean {
  const keyed = tool.inputSchema.properties?.idempotency_key !== undefined && isText(input.idempotency_key);
  return keyed || tool.annotations?.readOnlyHint === true;
}

const noteDoubt = (request: ToolRequest) => (error: unknown) => {
  if (mayHaveActed(error)) request.onDoubt?.();
  throw error;
};

function sendRound(link: Link, request: ToolRequest, answers: JsonObject) {
  const { tool, signal, onprogress } = request;
  return link.send({ phase: "tool", replayable: isReplayable(request), signal }, async (connection) => {
    const _meta = request.metaFor(tool.name, connection.protocol);
    const reply = await connection.tasks
      .callTool(
        { name: tool.name, arguments: request.arguments, ...answers, _meta },
        {
          signal,
          onprogress,
          timeout: link.config.toolTimeout * 1000,
          // The SDK would answer and resend by itself, under a nonce that is used up.
          allowInputRequired: true,
          // A result is kept whole: a write that happened must not look failed because of its output's shape.
          toolDefinition: { ...tool, outputSchema: undefined },
        },
      )
      .catch(noteDoubt(request));
    if (
      reply.kind === "task" &&
      !connection.client.getServerCapabilities()?.extensions?.[TASKS_EXTENSION_ID]
    ) {
      throw new Error("the server returned a Task, but does not offer the Tasks extension");
    }
    return reply;
  });
}

async function converse(link: Link, request: ToolRequest): Promise<CallToolResult> {
  let answers: JsonObject = {};
  for (let round = 0; round <= MAX_INPUT_ROUNDS; round++) {
    const reply = await sendRound(link, request, answers);
    if (reply.kind === "task") return followTask(link, request, reply.task).catch(noteDoubt(request));
    const result: unknown = reply.result;
    if (!isInputRequiredResult(result)) return reply.result;
    const asked = Object.entries(result.inputRequests ?? {});
    answers = { requestState: result.requestState };
    if (asked.length > 0) answers.inputResponses = await answerAll(asked, link.options);
    else await delay(ROUND_PACING_MS, undefined, { signal: request.signal });
  }
  throw new Error(`the server still wanted input after ${MAX_INPUT_ROUNDS} rounds`);
}

/** Calls a tool through to its result, by way of any input rounds or Task. */
export async function callTool(link: Link, request: ToolRequest): Promise<CallToolResult> {
  try {
    const result = await converse(link, request);
    link.count("tool", result.isError ? "error" : "ok");
    await link.refreshed;
    return result;
  } catch (error) {
    link.count("tool", outcomeOf(error, request.signal));
    throw error;
  }
}
