// Runs one real coding agent against a scripted model on loopback, and prints what the model was sent.
// It is started inside the agent's own network namespace: node scripted-run.mjs JOB_JSON
import { spawn } from "node:child_process";
import { createServer } from "node:http";

const { api, port, program, args, calls } = JSON.parse(process.argv[2]);
const named = (events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");

/** Each gives a model API's stream for a tool call, or with no call for the closing text. */
const STREAMS = {
  anthropic: (call, id) =>
    named([
      {
        type: "message_start",
        message: {
          id,
          type: "message",
          role: "assistant",
          model: "mock",
          content: [],
          usage: { input_tokens: 1, output_tokens: 1 },
        },
      },
      {
        type: "content_block_start",
        index: 0,
        content_block: call
          ? { type: "tool_use", id, name: call.name, input: {} }
          : { type: "text", text: "" },
      },
      {
        type: "content_block_delta",
        index: 0,
        delta: call
          ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
          : { type: "text_delta", text: "done" },
      },
      { type: "content_block_stop", index: 0 },
      {
        type: "message_delta",
        delta: { stop_reason: call ? "tool_use" : "end_turn" },
        usage: { output_tokens: 1 },
      },
      { type: "message_stop" },
    ]),
  responses: (call, id) =>
    named([
      { type: "response.created", response: { id } },
      {
        type: "response.output_item.done",
        item: call
          ? { type: "function_call", call_id: id, name: call.name, arguments: JSON.stringify(call.input) }
          : { type: "message", role: "assistant", id, content: [{ type: "output_text", text: "done" }] },
      },
      { type: "response.completed", response: { id } },
    ]),
  gemini: (call) => {
    const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: "done" };
    return `data: ${JSON.stringify({ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] })}\n\n`;
  },
  completions: (call, id) => {
    const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
    const said = call
      ? { tool_calls: [{ index: 0, id, type: "function", function: called }] }
      : { content: "done" };
    const chunks = [
      { delta: { role: "assistant", ...said }, finish_reason: null },
      { delta: {}, finish_reason: call ? "tool_calls" : "stop" },
    ].map((choice) =>
      JSON.stringify({
        id,
        object: "chat.completion.chunk",
        created: 1,
        model: "mock",
        choices: [{ index: 0, ...choice }],
      }),
    );
    return [...chunks, "[DONE]"].map((chunk) => `data: ${chunk}\n\n`).join("");
  },
};

let turn = 0;
let heard = "";
const server = createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray()).toString();
  const offersTools = /"tools":\s*\[\s*\{/.test(body);
  if (offersTools) heard = body;
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(STREAMS[api](offersTools ? calls[turn++] : undefined, `call_${turn}`));
});

server.listen(port, "127.0.0.1", () => {
  const child = spawn(program, args, { stdio: ["ignore", 2, 2], timeout: 200_000 });
  child.on("close", (status) => {
    process.stdout.write(JSON.stringify({ status, heard }));
    server.close().closeAllConnections();
  });
});
