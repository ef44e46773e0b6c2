import fs from "node:fs";
import { join } from "node:path";
import { runCli } from "@clawsentry/testing";
import { expect, test } from "vitest";
import { testScratch } from "../scratch.js";

function withJournal() {
  const scratch = testScratch();
  const journal = join(scratch.stateDir, "journal");
  fs.cpSync(new URL("fixtures/journal-v1", import.meta.url), journal, { recursive: true });
  const cli = async (...args) => (await runCli(scratch, args)).stdout;
  async function hook(command) {
    const event = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } };
    const input = JSON.stringify({ ...event, session_id: "s1", cwd: scratch.workspace });
    return (await runCli(scratch, ["--framework", "codex"], { bin: "clawsentry-harness.cjs", input })).stdout;
  }
  const records = async () => JSON.parse(await cli("audit", "--format", "json")).length;
  return { journal, cli, hook, records };
}

test("a version 1 journal's memory counts in the first call after it", async () => {
  const { journal, hook } = withJournal();
  expect(await hook("sh /home/dev/project/tidy.sh")).toContain("stash");
  expect(fs.existsSync(journal)).toBe(false);
});

test("its records are imported once, even by several commands at once", async () => {
  const { records } = withJournal();
  await Promise.all([records(), records(), records()]);
  expect(await records()).toBe(2);
});

test("a damaged line costs none of the memory after it", async () => {
  const { journal, hook } = withJournal();
  const file = join(journal, "sessions/s1/1.jsonl");
  const [first, ...rest] = fs.readFileSync(file, "utf8").trim().split(/\n+/);
  const afterLost = JSON.stringify({ ...JSON.parse(rest[0]), after: "a-line-that-was-lost" });
  fs.writeFileSync(file, [first, '{"v":1,"id":"a-line-th', afterLost, ...rest.slice(1)].join("\n"));
  expect(await hook("sh /home/dev/project/tidy.sh")).toContain("stash");
});
