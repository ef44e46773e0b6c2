import { startScriptedModel } from "@clawsentry/scripted-model";
import { createScratch, runCli, startGateway } from "@clawsentry/testing";
import { expect, onTestFinished, test } from "vitest";

const KEY = "key-for-the-mock-only";
const rated = (risk) => ({
  text: JSON.stringify({ risk_assessment: risk, reasons: ["It changes production"], confidence: 0.5 }),
  usage: { input: 100, output: 10 },
});

async function setUp(script, more = {}) {
  const scratch = createScratch();
  const model = await startScriptedModel(script);
  onTestFinished(() => Promise.all([scratch.remove(), model.close()]));
  const env = {
    CS_LLM_PROVIDER: "OpenAI",
    CS_LLM_BASE_URL: model.url,
    OPENAI_API_KEY: KEY,
    CS_LLM_PROVIDER_TIMEOUT_MS: "30000",
    ...more,
  };
  return { scratch, model, env };
}

test("test-llm tries each tier, and fails when one does", async () => {
  const { scratch, model, env } = await setUp([rated("low"), { status: 401, text: `bad key ${KEY}` }], {
    CS_L3_ENABLED: "true",
  });
  const { status, stdout } = await runCli(scratch, ["test-llm", "--json"], { env });
  expect(JSON.parse(stdout)).toMatchObject({
    ok: false,
    model: "gpt-4o-mini",
    tiers: [
      { tier: "L2", status: "completed", risk: "low" },
      { tier: "L3", status: "degraded", reason: expect.stringContaining("refused the credentials") },
    ],
  });
  expect(status).toBe(1);
  expect(stdout).not.toContain(KEY);
  expect(model.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
});

test.each([
  [{}, /Set CS_LLM_PROVIDER/],
  [{ CS_LLM_PROVIDER: "anthropic", OPENAI_API_KEY: KEY }, /needs CS_LLM_API_KEY/],
  [{ CS_LLM_PROVIDER: "acme" }, /CS_LLM_MODEL must name a model/],
])("test-llm names what is missing from %j", async (env, message) => {
  const { scratch } = await setUp([]);
  expect(await runCli(scratch, ["test-llm"], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test("a gateway reviews doubtful calls, reports their cost, and keeps a spent budget through a kill", async () => {
  const { scratch, model, env } = await setUp(
    [
      rated("medium"),
      { toolCalls: [{ name: "read_history", arguments: {} }], usage: { input: 100, output: 10 } },
      rated("high"),
    ],
    {
      CS_L3_ENABLED: "true",
      CS_L3_TRIGGER_PROFILE: "eager",
      CS_LLM_DAILY_TOKEN_BUDGET: "300",
    },
  );
  const gateway = await startGateway(scratch, { env });
  await gateway.ask("echo earlier work");
  expect(await gateway.ask("deployctl rollout --wave 2")).toMatchObject({
    action: "defer",
    reason: expect.stringMatching(/^L3: It changes production/),
  });
  expect(model.requests[2].messages.at(-1).content).toContain("echo earlier work");
  const metrics = await (await gateway.request("/metrics")).text();
  expect(metrics).toContain('clawsentry_llm_calls_total{provider="openai",tier="L3",status="ok"} 2');
  expect(metrics).toContain('clawsentry_llm_tokens_total{provider="openai",direction="input"} 300');

  await gateway.stop("SIGKILL");
  const restarted = await startGateway(scratch, { env });
  expect(await restarted.ask("deployctl status")).toMatchObject({ decision: "allow" });
  expect(model.requests).toHaveLength(3);
  expect(await (await restarted.request("/report/sessions")).json()).toMatchObject({
    budget: { used_total_tokens: 330, exhausted: true },
    sessions: [{ session_id: "session-1" }],
  });
});
