import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { noObjection } from "@clawsentry/ahp/wire";
import { expect, onTestFinished, test } from "vitest";
import { hookPath, REPLY_MARK } from "./introduction.js";
import { HookSessions } from "./serve.js";

test.each([
  ["stand if it was last changed before the client started", 1, REPLY_MARK],
  ["are not kept if it has changed since", -1, undefined],
])("the settings from an env file %s", async (_what, startedAfterMs, reply) => {
  const home = mkdtempSync(join(tmpdir(), "serve-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const envFile = join(home, "settings.env");
  writeFileSync(envFile, "CS_PRESET=high\n");
  const path = hookPath("claude-code", envFile);
  const hook = { path, around: { home }, startedAt: statSync(envFile).ctimeMs + startedAfterMs };
  const sessions = new HookSessions();
  sessions.remember("s", { installedAt: 0, home, envFile, variables: {}, hook });

  const input = { hook_event_name: "PreToolUse", session_id: "s", tool_name: "Read", tool_input: {} };
  const judge = async () => noObjection("harmless");
  expect(await sessions.answer({ url: path, headers: {} }, input, async () => judge)).toBe(reply);
});
