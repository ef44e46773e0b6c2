import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateDocs } from "@clawsentry/cli/src/docs/index";
import { runCli, spawnCli, startGateway } from "@clawsentry/testing";
import { describe, expect, test } from "vitest";
import { testScratch } from "./scratch.js";

const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("check", () => {
  test("marks the guilty span, explains it, and stores nothing", async () => {
    const scratch = testScratch();
    const { status, stdout } = await runCli(scratch, ["check", "ls && git reset --hard"]);
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /^DEFER.*\n\n {2}│ ls && git reset --hard\n {10}\^{16}\n\n {2}Effects[\s\S]*Rule.*\n {2}At stake.*\n {2}Safer/,
    );
    expect(existsSync(scratch.stateDir)).toBe(false);
  });

  test.each([
    [["ls"], 0],
    [[], 2],
    [["rm", "-rf", "x"], 2],
    [["git", "status"], 2],
  ])("%j exits with %d", async (args, status) => {
    expect((await runCli(testScratch(), ["check", ...args])).status).toBe(status);
  });

  test("--jsonl answers every line in order, with memory for each session", async () => {
    const line = (id, command, session) =>
      JSON.stringify({ id, tool: "Bash", input: { command }, cwd: "/home/dev/app", session });
    const lines = [
      line(1, "echo 'rm -rf ~' > x.sh", "a"),
      "",
      line("two", "sh x.sh", "a"),
      '{"id":3,"tool":',
      line(4, "sh x.sh", "b"),
    ];
    const scratch = testScratch();
    const { status, stdout } = await runCli(scratch, ["check", "--jsonl", "--no-disk"], {
      input: `\ufeff${lines.join("\r\n")}`,
    });
    const answers = jsonLines(stdout);
    expect([status, Object.keys(answers[0])]).toEqual([0, ["id", "verdict", "risk", "reason", "rules"]]);
    expect(answers.map(({ id, verdict }) => `${id} ${verdict}`)).toEqual([
      "1 allow",
      "two block",
      "3 block",
      "4 allow",
    ]);
    expect(existsSync(scratch.stateDir)).toBe(false);
  });
});

test("approvals are listed, answered and audited, with or without a gateway", async () => {
  const scratch = testScratch();
  const gateway = await startGateway(scratch);
  const cli = (...args) => runCli(scratch, args);
  const commands = ["git push -f # \x1b[2J", "git reset --hard"];
  const [push, reset] = await Promise.all(
    commands.map(async (command) => (await gateway.ask(command)).metadata.approval_id),
  );
  expect((await cli("approvals")).stdout).toMatch(new RegExp(`${push}.*\n.*git push -f # \\\\e\\[2J\n`));
  expect(await cli("approve", push, "--token", "wrong")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("refused the token"),
  });
  expect((await cli("approve", push)).status).toBe(0);
  expect((await cli("deny", push)).status).toBe(1);
  expect((await gateway.ask(commands[0])).decision).toBe("allow");

  await gateway.stop();
  expect((await cli("deny", reset, "-m", "stash it")).status).toBe(0);
  expect((await cli("approvals")).stdout).toContain("Nothing is waiting");
  const allowed = JSON.parse(
    (await cli("audit", "--decision", "allow", "--since", "1h", "--format", "json")).stdout,
  );
  expect(allowed).toMatchObject([
    { command: commands[0], approval_id: push, granted_by: expect.any(String) },
  ]);
});

test("watch filters, holds no call, and follows a gateway across a restart", async () => {
  const scratch = testScratch();
  const watch = spawnCli(scratch, ["watch", "--json", "--filter", "decision"]);
  await watch.printed(/No gateway is running/);
  const first = await startGateway(scratch);
  await watch.printed(/Watching/);
  expect((await first.ask("git push -f")).action).toBe("defer");
  await first.stop("SIGKILL");
  await (await startGateway(scratch)).ask("echo after");
  await watch.printed(/echo after.*\n/);
  const { status, stdout } = await watch.stop("SIGINT");
  expect([status, jsonLines(stdout).map(({ command }) => command)]).toEqual([
    0,
    ["git push -f", "echo after"],
  ]);
  expect((await runCli(scratch, ["watch", "--filter", "decisoin"])).stderr).toContain(
    'no event type "decisoin"',
  );
});

test("config shows where each value came from, and no secret", async () => {
  const scratch = testScratch();
  const file = join(scratch.root, "settings.env");
  writeFileSync(file, "\ufeffCS_PRESET=High\r\nCS_HTTP_PORT=1\r\nCS_AUTH_TOKEN='hidden'\r\n");
  const { stdout } = await runCli(scratch, ["config", "--json", "--env-file", file]);
  expect(JSON.parse(stdout)).toMatchObject({
    CS_PRESET: { value: "high", source: file },
    CS_HTTP_PORT: { value: "0", source: "environment" },
    CS_HTTP_HOST: { value: "127.0.0.1", source: "default" },
  });
  expect(stdout).not.toContain("hidden");
  const missing = await runCli(scratch, ["config"], { env: { CLAWSENTRY_ENV_FILE: "absent.env" } });
  expect(missing).toMatchObject({ status: 2, stderr: expect.stringContaining("absent.env") });
});

test("the generated references are current (pnpm --filter clawsentry settings)", async () => {
  const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
  for (const [path, text] of Object.entries(await generateDocs(read))) expect(read(path), path).toBe(text);
}, 60_000);
