import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { turnRequest } from "@clawsentry/hosted-rig";
import { expect, test } from "vitest";
import { call, setUp } from "../test/harness.js";

async function onFormatOne() {
  const worker = await setUp(["Next"]);
  const file = join(worker.workspace, ".sagasmith-hosted-workspace.json");
  const marker = () => JSON.parse(readFileSync(file, "utf8"));
  await worker.close(0);
  // A marker is bound to its folder, so the fixture leaves that part open.
  const { workspace, owner } = marker();
  cpSync(new URL("../fixtures/format-1", import.meta.url), workspace, { recursive: true });
  const planted = { ...marker(), workspace, owner };
  writeFileSync(file, JSON.stringify(planted));
  await worker.restart();
  return { worker, marker, planted };
}

test("takes over a workspace of format 1, with its marker and its turns", async () => {
  const { worker, marker, planted } = await onFormatOne();
  expect(marker()).toMatchObject({ workspace_id: planted.workspace_id, status: "active" });

  const repeated = await worker.turn(turnRequest({ room_turn_id: "turn-1", idempotency_key: "key-1" }));
  expect(repeated).toMatchObject({
    choices: [{ message: { content: "You slip past" } }],
    tool_receipts: [{}],
  });
  expect([worker.model.requests, worker.verified]).toEqual([[], []]);
  expect(worker.warnings).toEqual([]);
});

test("keeps what was said in an unbound history of format 1, without tools' results", async () => {
  const { worker } = await onFormatOne();
  await worker.turn(turnRequest({}, { content: "Where was I?" }));
  expect(worker.sent()).toEqual([
    "user: I sneak past the guard.",
    "assistant: You slip past",
    "user: Where was I?",
  ]);
});

test("gives a bound history of format 1 to its own party, though another comes first", async () => {
  const worker = await setUp([call("campaign_query"), "The butler did it.", "Who?", "As I said."]);
  const ask = (content, party) =>
    worker.turn(turnRequest({ allowed_operations: ["campaign_query"], ...party }, { content }));
  await ask("Who did it?");
  await worker.close(0);
  const sessions = join(worker.workspace, "sessions");
  const [formerName] = readdirSync(new URL("../fixtures/format-1/sessions", import.meta.url));
  const file = join(
    sessions,
    readdirSync(sessions).find((name) => name.endsWith(".session.jsonl")),
  );
  const text = readFileSync(file, "utf8").replace(/"key":"service\/[^"]+"/g, '"key":"service:room-1"');
  rmSync(file);
  writeFileSync(join(sessions, formerName), text);
  await worker.restart();

  await ask("Tell me too.", { requester_principal: "user:bob" });
  expect(worker.sent()).toEqual(["user: Tell me too."]);
  await ask("Remind me.");
  expect(worker.sent()).toContain("assistant: The butler did it.");
});
