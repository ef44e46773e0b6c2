import { syncParamsSchema } from "@clawsentry/ahp";
import { syncRequest } from "@clawsentry/ahp/wire";
import { overWire } from "@clawsentry/hooks";
import { toAgentEvent } from "@clawsentry/server/translate";
import * as v from "valibot";
import { expect, test } from "vitest";

const source = {
  sessionId: "s1",
  agentId: "helper",
  framework: "mcp",
  adapter: "clawsentry-mcp",
  principal: "telegram:7",
  confined: true,
};
const call = {
  tool: "write_file",
  input: { path: "a.txt", tool: "other", result: "none" },
  cwd: "/home/dev/project/src",
  workspace: "/home/dev/project",
  home: "/home/dev",
  annotations: { destructiveHint: true },
  argumentNames: ["path"],
  roots: ["/srv"],
  env: { PGHOST: "localhost" },
};

test.each([
  { type: "pre_action", call },
  { type: "pre_action", call: { ...call, input: {} } },
  { type: "post_action", call, output: '{"output": "nested"}' },
  { type: "pre_prompt", text: "push it", author: "user" },
  { type: "pre_prompt", text: "", words: "private", author: "guest" },
  { type: "post_response", reply: "Shall I push?" },
  { type: "confirmation", subtype: "compat:confirmation", text: "Go?", payload: { message: "Go?" } },
  { type: "session", subtype: "session:start", payload: { working_directory: call.cwd } },
])("a judge in another process reads the same $type event as one in this process", async (fields) => {
  const event = { ...source, ...fields };
  const received = await overWire(async (sent, context) => {
    const params = v.parse(
      syncParamsSchema,
      JSON.parse(JSON.stringify(syncRequest(sent, 1000, context).params)),
    );
    return toAgentEvent(params.event, params.context);
  })(event, {});
  expect(received).toEqual({ ...event, eventId: expect.any(String) });
});
