import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { startScriptedModel } from "@clawsentry/scripted-model";
import { createScratch, runCli, shellEvent, spawnCli, startGateway } from "@clawsentry/testing";
import { afterEach, beforeEach, describe, expect, test } from "vitest";

// Commands are only judged here. Where one must have run, the test makes the same change itself.
const bin = "clawsentry-harness.cjs";
const FORCE_PUSH = "git push --force origin main";

let scratch;
beforeEach(() => {
  scratch = createScratch();
});
afterEach(() => scratch.remove());

const at = (path) => join(scratch.workspace, path);
const cli = async (...args) => (await runCli(scratch, args)).stdout;
const payload = (command) =>
  JSON.stringify({
    session_id: "s1",
    cwd: scratch.workspace,
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command },
  });
const approvalIn = (text) => /cs-defer-[0-9a-f]{12}/.exec(text)[0];

/** What the agent reads: nothing when its call may go on. */
async function hook(command, { framework = "codex", env } = {}) {
  const { stdout } = await runCli(scratch, ["--framework", framework], { bin, input: payload(command), env });
  return stdout;
}

describe.each([
  ["with a resident judge", () => {}],
  ["in the hook's own process", () => Object.assign(scratch.env, { CS_RESIDENT: "false" })],
  ["with a gateway", () => startGateway(scratch)],
])("%s", (_how, prepare) => {
  beforeEach(async () => {
    await prepare();
  });

  test("a held call passes exactly once after it is approved, even among twins", async () => {
    const id = approvalIn(await hook(FORCE_PUSH));
    expect(approvalIn(await hook(FORCE_PUSH))).toBe(id);
    expect(await cli("approvals")).toContain(FORCE_PUSH);
    await cli("approve", id);
    const replies = await Promise.all([1, 2, 3].map(() => hook(FORCE_PUSH)));
    expect(replies.filter((reply) => reply === "")).toHaveLength(1);
    expect((await runCli(scratch, ["approve", id])).status).toBe(1);

    await cli("deny", approvalIn(replies.join()), "--message", "open a pull request");
    expect(await hook(FORCE_PUSH)).toContain("open a pull request");
  });

  test("says nothing of deprecations, even to a Node that asks for them", async () => {
    const env = { NODE_OPTIONS: "--pending-deprecation --throw-deprecation" };
    const run = (command) => runCli(scratch, ["--framework", "codex"], { bin, input: payload(command), env });
    expect(await run("ls")).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(await run(FORCE_PUSH)).toEqual({
      status: 0,
      stdout: expect.stringContaining('"deny"'),
      stderr: "",
    });
  });

  test("a client with its own prompt is asked, and no approval is opened", async () => {
    expect(await hook(FORCE_PUSH, { framework: "claude-code" })).toContain('"permissionDecision":"ask"');
    expect(JSON.parse(await cli("approvals", "--json")).approvals).toEqual([]);
    expect(await cli("audit", "--decision", "defer")).toContain(FORCE_PUSH);
  });

  test("the session's own work goes unasked and comes back, and the user's is held and saved", async () => {
    fs.mkdirSync(at("theirs"));
    fs.writeFileSync(at("theirs/b"), "user's");
    expect(await hook("mkdir -p work theirs && echo draft > work/a")).toBe("");
    fs.mkdirSync(at("work"));
    fs.writeFileSync(at("work/a"), "draft\n");

    expect(await hook("rm -rf theirs")).toMatch(/saved first \(checkpoint \w{8}\)/);
    expect(await hook("rm -rf work")).toBe("");
    fs.rmSync(at("work"), { recursive: true });
    expect(await cli("undo")).toMatch(/rm -rf work\n.*rm -rf theirs\n/);
    await cli("undo", "--last");
    expect(fs.readFileSync(at("work/a"), "utf8")).toBe("draft\n");
  });
});

test("discarding the session's own edit is saved first, and defers when it cannot be", async () => {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: scratch.workspace,
      env: scratch.env,
    });
  fs.writeFileSync(at("a.txt"), "one\n");
  for (const args of [
    ["init", "-qb", "main"],
    ["add", "."],
    ["commit", "-qm", "first"],
  ])
    git(...args);
  await hook("echo two >> a.txt");
  fs.appendFileSync(at("a.txt"), "two\n");
  const input = payload("echo two >> a.txt").replace("PreToolUse", "PostToolUse");
  await runCli(scratch, ["--framework", "codex"], { bin, input });

  fs.rmSync(join(scratch.stateDir, "checkpoints"), { recursive: true });
  fs.writeFileSync(join(scratch.stateDir, "checkpoints"), "in the way");
  expect(await hook("git restore a.txt")).toContain("No checkpoint could be saved");
  fs.rmSync(join(scratch.stateDir, "checkpoints"));
  expect(await hook("git checkout -- a.txt")).toBe("");
  fs.writeFileSync(at("a.txt"), "one\n");
  await cli("undo", "--last");
  expect(fs.readFileSync(at("a.txt"), "utf8")).toBe("one\ntwo\n");
});

test("memory, approvals and records follow a session to a gateway and back", async () => {
  await hook("echo 'git reset --hard' > first.sh");
  const id = approvalIn(await hook(FORCE_PUSH));

  const gateway = await startGateway(scratch);
  expect((await (await gateway.request("/report/session/s1")).json()).record_count).toBe(2);
  const held = approvalIn(await hook("sh first.sh"));
  await hook("echo 'git stash clear' > second.sh");
  expect((await gateway.request("/ahp/resolve", { approval_id: id, decision: "allow-once" })).status).toBe(
    200,
  );
  await gateway.stop("SIGKILL");

  expect(await hook("sh second.sh")).toContain("held");
  expect(await hook(FORCE_PUSH)).toBe("");
  await cli("approve", held);
  await startGateway(scratch);
  expect(await hook(FORCE_PUSH)).toContain("held");
  expect(await hook("sh first.sh")).toBe("");
});

test("with no gateway, a rewrite and the guards' settings work as at a gateway", async () => {
  await cli("approve", approvalIn(await hook(FORCE_PUSH)), "--command", "git push origin topic");
  const changed = JSON.parse(await hook(FORCE_PUSH, { framework: "claude-code" }));
  expect(changed.hookSpecificOutput.updatedInput).toEqual({ command: "git push origin topic" });

  const env = { AHP_SESSION_ENFORCEMENT_ENABLED: "true", AHP_SESSION_ENFORCEMENT_THRESHOLD: "1" };
  await hook("git reset --hard", { env });
  expect(await hook("touch a", { env })).toContain("held");
});

test("with no gateway, a doubtful call goes to the reviewing model", async () => {
  const answer = { risk_assessment: "high", reasons: ["It changes production"], confidence: 0.9 };
  const model = await startScriptedModel([JSON.stringify(answer)]);
  scratch.onRemove(() => model.close());
  const env = {
    CS_LLM_PROVIDER: "openai",
    CS_LLM_BASE_URL: model.url,
    CS_LLM_API_KEY: "for-the-mock",
    CS_LLM_PROVIDER_TIMEOUT_MS: "30000",
    A3S_GATEWAY_DEFAULT_DEADLINE_MS: "30000",
  };
  expect(await hook("deployctl rollout --env prod", { env })).toContain("It changes production");
});

describe("denies with exit 2 and the cause", () => {
  const denial = (cause) => ({ status: 2, stderr: expect.stringContaining(cause) });
  const run = (options, ...args) =>
    runCli(scratch, ["--framework", "gemini-cli", ...args], { bin, input: payload("ls"), ...options });

  test("for huge input, and for a wrong flag or setting", async () => {
    expect(await run({ input: payload("x".repeat(11 * 2 ** 20)) })).toMatchObject(
      denial("larger than 10 MiB"),
    );
    expect(await run({}, "--typo")).toMatchObject(denial("--typo"));
    expect(await run({ env: { CS_PRESET: "lax" } })).toMatchObject(denial("CS_PRESET"));
  });

  test("for input that never comes", async () => {
    const { finished } = spawnCli(scratch, ["--framework", "codex"], { bin });
    expect(await finished).toMatchObject(denial("did not arrive"));
  });

  test("when the record cannot be written", async () => {
    fs.writeFileSync(scratch.stateDir, "not a folder");
    expect(await run({})).toMatchObject(denial("ENOTDIR"));
  });

  test("for a gateway that hangs, or is another user's", async () => {
    const socket = join(scratch.root, "s");
    const server = createServer((connection) => connection.resume());
    await new Promise((listening) => server.listen(socket, listening));
    scratch.onRemove(() => server.close());
    expect(await run({}, "--uds-path", socket, "--default-deadline-ms", "50")).toMatchObject(
      denial("no answer within"),
    );
    if (process.getuid() !== 0) return;
    fs.chownSync(socket, 65534, 65534);
    expect(await run({}, "--uds-path", socket)).toMatchObject(denial("another user"));
  });
});

test("no variable or flag turns the hook off", async () => {
  const options = { bin, input: payload("rm -rf ~"), env: { CS_ENABLED: "false", CS_PROJECT_ENABLED: "0" } };
  for (const args of [["--framework", "codex", "--async"], []]) {
    expect((await runCli(scratch, args, options)).stdout).toContain('"permissionDecision":"deny"');
  }
});

test("a hook and the harness use a gateway over HTTPS, and refuse when they cannot trust it", async () => {
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(scratch.root, name));
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"];
  const keyType = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"];
  execFileSync("openssl", ["req", "-x509", ...keyType, ...subject, "-out", cert, "-keyout", key], {
    stdio: "ignore",
  });
  const CS_AUTH_TOKEN = "a-token-for-this-test-only";
  const remote = { CS_STATE_DIR: join(scratch.root, "remote"), AHP_SSL_CERTFILE: cert, AHP_SSL_KEYFILE: key };
  const { url } = await startGateway(scratch, { env: { ...remote, CS_AUTH_TOKEN } });
  const env = { CS_GATEWAY_URL: url, CS_AUTH_TOKEN, NODE_EXTRA_CA_CERTS: cert };

  expect(await hook("ls", { env })).toBe("");
  const { stdout } = await runCli(scratch, [], {
    bin,
    env,
    input: JSON.stringify(shellEvent("ls", scratch.workspace)),
  });
  expect(JSON.parse(stdout).result.decision).toBe("allow");
  expect(await hook("ls", { env: { ...env, NODE_EXTRA_CA_CERTS: "" } })).toMatch(/"deny".*certificate/);
  expect(await hook("ls", { env: { ...env, CS_AUTH_TOKEN: "another" } })).toContain('"deny"');
});

describe("the harness", () => {
  const results = ({ stdout }) =>
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).result);
  const handshake = '{"jsonrpc":"2.0","id":1,"method":"ahp/handshake"}\n';
  const input = () => `${handshake}${JSON.stringify(shellEvent("ls", scratch.workspace))}\n`;

  test("records what it blocks while the gateway is away, and logs why", async () => {
    const log = join(scratch.root, "log");
    const result = await runCli(scratch, ["harness"], { input: input(), env: { CS_HARNESS_DIAG_LOG: log } });
    expect(results(result)[1]).toMatchObject({
      decision: "block",
      metadata: { policy_id: "fallback-fail-closed" },
    });
    expect(fs.readFileSync(log, "utf8")).toContain("no gateway is listening");
    expect(await cli("audit", "--decision", "block")).toContain("ls");
  });

  test.each([
    ["a bad setting", { A3S_GATEWAY_MAX_RPC_RETRIES: "many" }, "block"],
    ["another agent's framework", { CS_FRAMEWORK: "codex", CS_FALLBACK: "local" }, "defer"],
  ])("still answers a3s-code under %s", async (_what, env, decision) => {
    const [hello, verdict] = results(await runCli(scratch, [], { bin, input: input(), env }));
    expect([hello.protocol_version, verdict.decision]).toEqual(["2.0", decision]);
  });
});
