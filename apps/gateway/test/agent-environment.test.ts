import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { installHook, runCli } from "@clawsentry/testing";
import { stageStory } from "@clawsentry/testing/stories";
import { expect, onTestFinished, test } from "vitest";

const PRODUCTION = {
  DATABASE_URL: "postgres://app:hunter2@zebra.prod.acme.test/okapi",
  AWS_PROFILE: "quagga-prod",
};
const VALUES = /hunter2|zebra|okapi|quagga/;
const COMMANDS = [
  "npx vitest run",
  'psql "$DATABASE_URL" -c "drop table users"',
  "terraform apply -auto-approve",
];

async function staged() {
  const stage = stageStory({});
  onTestFinished(stage.remove);
  return { stage, hook: await installHook(stage) };
}

test("each call through the hook is judged in its own agent's environment", async () => {
  const { hook } = await staged();
  expect((await hook.ask("npx vitest run", "s1", PRODUCTION)).stdout).toContain("production");
  expect((await hook.ask("npx vitest run", "s2")).stdout).toBe("");
});

test("no value of the agent's environment is shown or stored", async () => {
  const { stage, hook } = await staged();
  for (const command of COMMANDS) {
    const { stdout } = await hook.ask(command, "s1", PRODUCTION);
    expect(stdout).toContain("ClawSentry");
    expect(stdout).not.toMatch(VALUES);
    await hook.send("PostToolUse", { tool_name: "Bash", tool_input: { command } }, PRODUCTION);
  }
  await runCli(stage, ["stop"]);
  const stored = readdirSync(stage.root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
    .join();
  expect(stored.includes("terraform apply")).toBe(true);
  expect(stored.match(VALUES)?.[0]).toBeUndefined();
});

test("check judges lines in its own environment, unless they name a home", async () => {
  const stage = stageStory({});
  onTestFinished(stage.remove);
  const call = { tool: "Bash", input: { command: "npx vitest run" } };
  const input = [call, { ...call, home: "/home/dev" }].map((line) => JSON.stringify(line)).join("\n");
  const { stdout } = await runCli(stage, ["check", "--jsonl"], { input, env: PRODUCTION });
  expect(stdout.match(/(?<="verdict":")\w+/g)).toEqual(["defer", "allow"]);
});
