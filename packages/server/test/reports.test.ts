import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { ROUTES } from "../src/routes/index.js";
import { DEFERRED, serve } from "./rig.js";

const SESSION = "team/a b%";
const S = `/report/session/${encodeURIComponent(SESSION)}`;

async function withHistory(options) {
  const rig = await serve(options);
  for (const command of ["ls", "rm -rf /", DEFERRED]) await rig.ask(command, SESSION);
  await rig.ask("pwd", "other");
  return rig;
}

test("every GET route answers in the shape that its schema promises", async () => {
  const { call } = await withHistory();
  const [{ approval_id }] = (await call("/ahp/approvals")).body.approvals;
  for (const { method, path, response } of ROUTES) {
    if (method !== "get" || typeof response === "string") continue;
    // This gateway saves no files, so it has no checkpoint to show.
    if (path.startsWith("/ahp/checkpoints/")) continue;
    const { status, body } = await call(path.replace("/report/session/:id", S).replace(":id", approval_id));
    expect([path, status, v.safeParse(response, body).issues?.map(v.getDotPath)]).toEqual([
      path,
      200,
      undefined,
    ]);
  }
});

test("reports count, filter and page", async () => {
  const { call } = await withHistory();
  const get = async (path) => (await call(path)).body;
  expect(await get("/report/summary?window_seconds=60")).toMatchObject({
    window_seconds: 60,
    by_decision: { allow: 2, block: 1, defer: 1 },
    by_caller_adapter: { "a3s-http-adapter.v1": 4 },
    budget: { enabled: false },
  });
  expect((await get("/report/sessions?min_risk=high")).sessions).toMatchObject([{ session_id: SESSION }]);
  expect((await get(`${S}/risk`)).risk_timeline).toHaveLength(3);
  const commands = ({ decisions }) => decisions.map(({ command }) => command);
  const page = await get("/report/decisions?limit=3&q=");
  expect(commands(page)).toEqual(["pwd", DEFERRED, "rm -rf /"]);
  expect(commands(await get(`/report/decisions?before=${page.next_cursor}`))).toEqual(["ls"]);
  expect(commands(await get("/report/decisions?decision=defer&q=PUSH"))).toEqual([DEFERRED]);
});

test.each([
  ["/report/summary?window_seconds=0", "window_seconds"],
  ["/report/summary?window_seconds=604801", "window_seconds"],
  ["/report/sessions?limit=many", "limit"],
  ["/report/decisions?until=soon", "until"],
  ["/report/stream?min_risk=extreme", "min_risk"],
])("%s is a 400 that names the field", async (path, field) => {
  expect(await (await serve()).call(path)).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining(field) },
  });
});

test("an alert is acknowledged, with or without a body", async () => {
  const { call } = await withHistory();
  const [first, second] = (await call("/report/alerts?acknowledged=false")).body.alerts;
  const acknowledge = (id, body) => call(`/report/alerts/${id}/acknowledge`, { body });
  expect((await acknowledge(first.alert_id, { acknowledged_by: "ops" })).body.acknowledged_by).toBe("ops");
  expect((await acknowledge(second.alert_id, "")).body.acknowledged).toBe(true);
  expect((await acknowledge("none", {})).status).toBe(404);
  expect((await call("/report/alerts")).body.total_unacknowledged).toBe(0);
});

test("trying a command records nothing", async () => {
  const { call } = await serve();
  const { body } = await call("/ahp/check", { body: { command: "ls; git reset --hard" } });
  expect(body).toMatchObject({ decision: "defer", spans: [{ start: 4, end: 20 }] });
  expect((await call("/ahp/rules")).body.rules.map(({ id }) => id)).toContain(body.rules[0]);
  expect((await call("/health")).body.trajectory_count).toBe(0);
});

test("metrics are Prometheus text, with labels escaped", async () => {
  const llmUsage = () => ({
    calls: [{ provider: 'a"\n\\', tier: "L2", status: "ok", count: 2 }],
    tokens: [],
  });
  const { body } = await (await withHistory({ services: { llmUsage } })).call("/metrics");
  expect(body).toMatch(/^clawsentry_decisions_total\{[^}]*verdict="block"[^}]*\} 1$/m);
  expect(body).toContain("clawsentry_defers_pending 1\n");
  expect(body).toContain('clawsentry_llm_calls_total{provider="a\\"\\n\\\\",tier="L2",status="ok"} 2\n');
});

test("the OpenAPI document has every route, with its parameters", async () => {
  const { paths } = (await (await serve()).call("/openapi.json")).body;
  expect(Object.values(paths).flatMap(Object.keys)).toHaveLength(ROUTES.length);
  expect(paths["/report/session/{id}/risk"].get.parameters.map(({ name }) => name)).toEqual([
    "id",
    "window_seconds",
    "limit",
  ]);
  expect(paths["/ahp/resolve"].post.requestBody.content["application/json"].schema.required).toEqual([
    "approval_id",
    "decision",
  ]);
});

describe("the stream", () => {
  test("replays, filters, and resumes after the last id", async () => {
    const { stream, ask } = await withHistory();
    const first = await (await stream("operator=false&types=decision&min_risk=high")).next("decision");
    expect(first).toMatchObject({ type: "decision", command: "rm -rf /", decision: "block" });
    const resumed = await stream("", { headers: { "last-event-id": first.id } });
    await ask("date");
    for (const command of [DEFERRED, "pwd", "date"])
      expect((await resumed.next("decision")).command).toBe(command);
  });

  test("a reader that stalls holds nobody up, and then misses nothing", async () => {
    const { stream, supervisor } = await serve();
    const stalled = await stream("types=decision");
    const commands = Array.from({ length: 2000 }, (_, index) => `echo ${index} ${"x".repeat(3000)}`);
    const judge = (command) =>
      supervisor.judge({ type: "pre_action", sessionId: "s", call: { tool: "bash", input: { command } } });
    await Promise.all(commands.map(judge));
    for (const command of commands)
      expect((await stalled.next("decision")).command.slice(0, 12)).toBe(command.slice(0, 12));
  });

  test("takes 100 readers, and frees a place when one leaves", async () => {
    const { stream } = await serve();
    const readers = await Promise.all(Array.from({ length: 100 }, () => stream()));
    expect((await stream()).response.statusCode).toBe(503);
    readers[0].response.destroy();
    await expect.poll(async () => (await stream()).response.statusCode, { timeout: 20_000 }).toBe(200);
  });
});
