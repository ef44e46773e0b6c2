import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { runCli, spawnCli, startGateway, TEST_TLS } from "@clawsentry/testing";
import { expect, test } from "vitest";
import { testScratch } from "./scratch.js";

const DEFERRED = "git push --force";
const json = async (...run) => JSON.parse((await runCli(...run)).stdout);

test("an approval outlives kill -9, only the operator can grant it, and the retry passes exactly once", async () => {
  const scratch = testScratch();
  const env = { CS_AUTH_TOKEN: "agents" };
  const first = await startGateway(scratch, { env });
  const { approval_id } = (await first.ask(DEFERRED)).metadata;
  await first.stop("SIGKILL");
  expect((await runCli(scratch, ["status"])).status).toBe(1);

  const second = await startGateway(scratch, { env });
  const grant = { approval_id, decision: "allow-once" };
  expect((await second.request("/ahp/resolve", grant, "agents")).status).toBe(401);
  expect((await second.ask(DEFERRED)).metadata.approval_id).toBe(approval_id);
  expect((await second.request("/ahp/resolve", grant, first.operatorToken)).status).toBe(200);
  const retries = await Promise.all([1, 2, 3].map(() => second.ask(DEFERRED)));
  expect(retries.map(({ decision }) => decision).sort()).toEqual(["allow", "block", "block"]);
});

test("every verdict that was received is in the database after kill -9 under load", async () => {
  const scratch = testScratch();
  const gateway = await startGateway(scratch, { env: { CS_RATE_LIMIT_PER_MINUTE: "0" } });
  const received = [];
  let sent = 0;
  async function keepAsking() {
    for (;;) {
      const command = `echo ${sent++}`;
      await gateway.ask(command);
      if (received.push(command) === 200) gateway.stop("SIGKILL");
    }
  }
  await Promise.allSettled(Array.from({ length: 16 }, keepAsking));
  const stored = new Set(
    (await json(scratch, ["audit", "--format", "json", "--limit", "0"])).map(({ command }) => command),
  );
  expect(received.length).toBeGreaterThanOrEqual(200);
  expect(received.filter((command) => !stored.has(command))).toEqual([]);
});

test("start-up stops with a message that names what is wrong, and harms nothing", async () => {
  const scratch = testScratch();
  const running = await startGateway(scratch);
  const { port } = new URL(running.url);
  const file = join(scratch.root, "file");
  writeFileSync(file, "not a database, and not a socket either");
  const elsewhere = { CS_STATE_DIR: join(scratch.root, "other") };
  for (const [env, named] of [
    [{ CS_HTTP_PORT: port }, `Port ${port}`],
    [{}, `${running.socket} is in use`],
    [{ CS_UDS_PATH: file }, `${file} exists and is not a socket`],
    [{ CS_THRESHOLD_HIGH: "-1" }, "CS_THRESHOLD_HIGH"],
    [{ ...elsewhere, CS_TRAJECTORY_DB_PATH: join(file, "db") }, join(file, "db")],
    [{ CS_HTTP_HOST: "0.0.0.0" }, "CS_AUTH_TOKEN"],
    [{ AHP_SSL_CERTFILE: file }, "AHP_SSL_KEYFILE"],
    [{ ...TEST_TLS, AHP_SSL_CERTFILE: `${file}.missing` }, "--ssl-certfile"],
    [{ ...TEST_TLS, AHP_SSL_KEYFILE: file }, "TLS certificate and key"],
  ]) {
    const { status, stderr } = await runCli(scratch, ["gateway"], { env });
    expect([status > 0, stderr]).toEqual([true, expect.stringContaining(named)]);
    expect(stderr).not.toContain("    at ");
  }
  expect(readFileSync(file, "utf8")).toContain("not a database");
  expect(await json(scratch, ["status", "--json"])).toMatchObject({
    status: "healthy",
    pid: running.child.pid,
  });
});

test("state is private and holds no secret, and stop leaves no socket behind", async () => {
  const scratch = testScratch();
  mkdirSync(scratch.stateDir);
  chmodSync(scratch.stateDir, 0o755);
  const gateway = await startGateway(scratch);
  const secret = `ghp_${"a1B2".repeat(9)}`;
  await gateway.ask(`GITHUB_TOKEN=${secret} git push --force`);
  const paths = readdirSync(scratch.stateDir).map((name) => join(scratch.stateDir, name));
  expect([scratch.stateDir, ...paths].filter((path) => statSync(path).mode & 0o077)).toEqual([]);
  expect(paths.filter((path) => statSync(path).isFile() && readFileSync(path).includes(secret))).toEqual([]);
  expect((await runCli(scratch, ["token"])).stdout).toBe(`${gateway.operatorToken}\n`);
  expect((await runCli(scratch, ["token", "--rotate"])).status).toBe(2);

  expect((await runCli(scratch, ["stop"])).stdout).toContain("Stopped");
  expect([(await gateway.finished).status, existsSync(gateway.socket)]).toEqual([0, false]);
  expect((await runCli(scratch, ["token", "--rotate"])).stdout).toMatch(
    new RegExp(`^(?!${gateway.operatorToken})cst_[0-9a-f]{64}\n$`),
  );
});

test("TLS is served, and the commands trust that one certificate", async () => {
  const scratch = testScratch();
  const gateway = await startGateway(scratch, { env: TEST_TLS });
  expect(gateway.url).toMatch(/^https:/);
  await expect(fetch(`${gateway.url.replace("https", "http")}/health`)).rejects.toThrow();
  expect(await json(scratch, ["status", "--json"])).toMatchObject({ status: "healthy", open_approvals: 0 });
  const stranger = await runCli(scratch, ["status", "--gateway-url", gateway.url], {
    env: { CS_STATE_DIR: join(scratch.root, "other") },
  });
  expect(stranger.stderr).toMatch(/self.signed/);
});

test("start shows the way in and the decisions, and names what it did not load", async () => {
  const scratch = testScratch();
  writeFileSync(join(scratch.workspace, ".clawsentry.env.local"), "CS_AUTH_TOKEN=unused\n");
  const env = { CS_MODE: "strict", CS_HARD_TIMEOUT_MS: "1", CS_DEFER_TIMEOUT_ACTION: "allow" };
  const start = spawnCli(scratch, ["start", "--framework", "a3s-code"], { env });
  const [, url] = await start.printed(/HttpTransport\("(.*?)"\)[\s\S]*Watching/);
  const params = { event_type: "pre_action", payload: { tool: "Bash", command: "rm -rf /" } };
  await fetch(url, { method: "POST", body: JSON.stringify({ id: 1, method: "ahp/event", params }) });
  await start.printed(/BLOCK +critical +Bash +rm -rf \//);
  const { status, stdout, stderr } = await start.stop("SIGINT");
  expect([status, stdout]).toEqual([0, expect.stringMatching(/\/ui\?token=\S{43}/)]);
  expect(stderr).toContain("--env-file .clawsentry.env.local");
  expect(stderr.match(/not supported.*/g)).toEqual([
    expect.stringMatching(/CS_HARD_TIMEOUT_MS, CS_MODE, CS_DEFER_TIMEOUT_ACTION=allow$/),
  ]);
});
