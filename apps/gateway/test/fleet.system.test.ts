import { createScratch, runCli, startGateway } from "@clawsentry/testing";
import { startPostgres } from "@clawsentry/testing/postgres";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";

const DEFERRED = "git push --force origin main";
const PATIENTLY = { timeout: 30_000, interval: 20 };

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

function machine() {
  const scratch = createScratch();
  onTestFinished(scratch.remove);
  return scratch;
}

/** Two gateways that share nothing but a database, and an agent whose calls may reach either. */
async function fleet(settings = {}) {
  const env = {
    CS_DATABASE_URL: postgres.createDatabase(),
    CS_OPERATOR_TOKEN: "operator-token-of-the-fleet",
    ...settings,
  };
  const agent = machine();
  const start = () => startGateway({ ...machine(), workspace: agent.workspace }, { env });
  const [a, b] = await Promise.all([start(), start()]);
  return { a, b, start };
}

const get = async (gateway, path) => (await gateway.request(path)).json();
const approve = (gateway, approval_id) =>
  gateway.request("/ahp/resolve", { approval_id, decision: "allow-once" });

/** Reads a gateway's stream as an operator who can answer. */
async function attach(gateway) {
  const reader = (await gateway.request("/report/stream?operator=true")).body.getReader();
  onTestFinished(() => reader.cancel().catch(() => {}));
  let text = "";
  return async (pattern) => {
    while (!pattern.test(text)) text += Buffer.from((await reader.read()).value);
    return pattern.exec(text);
  };
}

it("approves on one gateway a call that is held on another", async () => {
  const { a, b } = await fleet();
  const seen = await attach(b);
  // The stream's first event shows that the database has heard from this gateway since the operator came.
  await b.ask("ls");
  await seen(/"command":"ls"/);

  const held = a.ask(DEFERRED);
  const [id] = await seen(/cs-defer-\w+/);
  expect((await approve(b, id)).status).toBe(200);
  expect(await held).toMatchObject({ decision: "allow" });
  expect((await approve(a, id)).status).toBe(409);
});

it("judges a caller on loopback without this machine's disk", async () => {
  const { a } = await fleet();
  // On the disk there is no such folder, so nothing would be lost.
  expect((await a.ask("rm -rf src/missing")).action).toBe("defer");
});

it("gives and revokes a lasting grant on every gateway at once", async () => {
  const { a, b } = await fleet();
  const { approval_id } = (await a.ask(DEFERRED)).metadata;
  const { grant } = await (await b.request("/ahp/resolve", { approval_id, decision: "allow-always" })).json();
  expect((await a.ask(DEFERRED, "two")).decision).toBe("allow");
  await b.request(`/ahp/grants/${grant.id}/revoke`, {});
  expect((await a.ask(DEFERRED, "two")).action).toBe("defer");
});

it("opens one approval, takes one answer and uses a grant once, however gateways race", async () => {
  const { a, b } = await fleet();
  const everywhere = (send) => Promise.all([a, b, a, b, a, b].map(send));
  for (const session of ["one", "two", "three"]) {
    const deferred = await everywhere((gateway) => gateway.ask(DEFERRED, session));
    const ids = new Set(deferred.map(({ metadata }) => metadata.approval_id));
    expect(ids.size).toBe(1);
    const answers = await everywhere((gateway) => approve(gateway, [...ids][0]));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409, 409, 409]);
    const retries = await everywhere((gateway) => gateway.ask(DEFERRED, session));
    expect(retries.filter(({ decision }) => decision === "allow")).toHaveLength(1);
  }
  for (const gateway of [a, b]) expect((await get(gateway, "/report/summary")).total_records).toBe(36);
});

it("shares enforcement and anti-bypass memory", async () => {
  const { a, b } = await fleet({
    AHP_SESSION_ENFORCEMENT_ENABLED: "true",
    CS_ANTI_BYPASS_GUARD_ENABLED: "true",
  });
  for (const [gateway, command] of [
    [a, "rm -rf /"],
    [b, "rm -rf /"],
    [a, "rm -rf /etc"],
  ])
    await gateway.ask(command);
  expect(JSON.stringify(await get(a, "/report/session/session-1"))).toContain("exact_raw_repeat");
  expect((await b.ask("ls")).action).toBe("defer");
  await a.request("/report/session/session-1/enforcement", { action: "release" });
  expect((await b.ask("ls")).decision).toBe("allow");
});

it("refuses while PostgreSQL is down, and loses nothing to that or to a killed gateway", async () => {
  const { a, b, start } = await fleet();
  const { metadata } = await a.ask(DEFERRED);
  await a.stop("SIGKILL");
  await postgres.crash();
  expect(await b.ask("ls")).toMatchObject({
    decision: "block",
    reason: expect.stringContaining("PostgreSQL"),
  });
  expect((await b.request("/ready")).status).toBe(503);

  await postgres.start();
  await vi.waitUntil(async () => (await b.request("/ready")).ok, PATIENTLY);
  expect((await approve(await start(), metadata.approval_id)).status).toBe(200);
  expect((await b.ask(DEFERRED)).decision).toBe("allow");
});

it("migrates a SQLite history, whose open approval is then answered in the fleet", async () => {
  const scratch = machine();
  const env = { CS_DATABASE_URL: postgres.createDatabase() };
  const local = await startGateway(scratch);
  await local.ask("ls");
  const { metadata } = await local.ask(DEFERRED);
  expect(await runCli(scratch, ["migrate"], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("stop"),
  });
  await local.stop();

  expect(await runCli(scratch, ["migrate"], { env })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("(100%)"),
    stdout: expect.stringContaining("approvals 1"),
  });
  expect((await runCli(scratch, ["migrate"], { env })).stdout).toContain("records and events 0");
  expect((await runCli(machine(), ["audit"], { env })).stdout).toContain(DEFERRED);
  const shared = await startGateway(scratch, { env });
  expect((await approve(shared, metadata.approval_id)).status).toBe(200);
  expect((await shared.ask(DEFERRED)).decision).toBe("allow");
});
