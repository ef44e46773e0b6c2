import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LEDGER_OPERATIONS, SECRET, startLedger, turnRequest } from "@clawsentry/hosted-rig";
import { describe, expect, onTestFinished, test } from "vitest";
import { call, setUp } from "../../test/harness.js";

const FAIL = { status: 503 };
const damage = call("keyed", { what: "5 damage" });
const together = (...steps) => ({ toolCalls: steps.flatMap(({ toolCalls }) => toolCalls) });
const newTurn = (trusted = {}, rest = {}) =>
  turnRequest({ allowed_operations: LEDGER_OPERATIONS, ...trusted }, rest);
const textsOf = ({ mcp_results }) => mcp_results.map(({ result }) => result.content[0].text);

async function withLedger(script, onCall = undefined) {
  const ledger = await startLedger(onCall);
  onTestFinished(ledger.close);
  return { ledger, worker: await setUp(script, { server: { url: ledger.url, delegationSecret: SECRET } }) };
}

describe("a write", () => {
  test("has the turn's key if it is the first, and otherwise one of its own", async () => {
    const { ledger, worker } = await withLedger([together(call("read"), damage, damage, damage), "Done"]);
    await worker.turn(newTurn({ idempotency_key: "turn-key" }));
    const keys = ledger.calls.slice(1).map((sent) => sent.arguments.idempotency_key);
    expect([keys[0], new Set(keys).size, ledger.writes.length]).toEqual(["turn-key", 3, 3]);
  });

  test("that repeats one from before a 502 still happens", async () => {
    const { ledger, worker } = await withLedger([damage, FAIL, damage, damage, "Done"]);
    const request = newTurn();
    await expect(worker.turn(request)).rejects.toMatchObject({ status: 502 });
    expect([textsOf(await worker.turn(request)).length, ledger.writes.length]).toEqual([3, 3]);
  });

  test("is not sent again in other words when the turn restarts", async () => {
    const reworded = call("unkeyed", { what: "five damage" });
    const { ledger, worker } = await withLedger([damage, FAIL, "Between", reworded, "Done"]);
    const request = newTurn();
    await expect(worker.turn(request)).rejects.toMatchObject({ status: 502 });
    await worker.turn(newTurn());
    expect([textsOf(await worker.turn(request)), ledger.writes]).toEqual([["done 5 damage"], ["5 damage"]]);
    expect(worker.sent().at(-1)).toMatch(/not sent.*"5 damage"/s);
  });

  test("happens once when a retry reaches a second worker while the first is at work", async () => {
    let retried;
    const { ledger, worker } = await withLedger([call("unkeyed", { what: "a" }), "Done"], async () => {
      retried = (await worker.twin()).turn(request);
    });
    const request = newTurn();
    expect(await worker.turn(request)).toEqual(await retried);
    expect([ledger.writes, worker.model.requests.length]).toEqual([["a"], 2]);
  });

  test("happens once when a retry reaches a new worker while the old one drains", async () => {
    let retried;
    const { ledger, worker } = await withLedger([call("unkeyed", { what: "a" }), "Done"], async () => {
      const twin = await worker.twin();
      retried = Promise.all([twin.turn(request), worker.close(60_000)]).then(([response]) => response);
    });
    const request = newTurn();
    expect([await worker.turn(request), ledger.writes]).toEqual([await retried, ["a"]]);
  });

  test("stays recorded when a worker that was taken for dead goes on", async () => {
    let response;
    const script = [call("read"), call("unkeyed", { what: "a" }), "Done"];
    const { ledger, worker } = await withLedger(script, async () => {
      if (ledger.calls.length > 1) return;
      const lock = readdirSync(worker.workspace).find((name) => name.endsWith(".lock"));
      utimesSync(join(worker.workspace, lock), 1, 1);
      response = await (await worker.twin()).turn(request);
    });
    const request = newTurn();
    await expect(worker.turn(request)).rejects.toMatchObject({ status: 503 });
    expect([await worker.turn(request), ledger.writes]).toEqual([response, ["a"]]);
  });

  test("keeps its key when its turn comes again with a new revision", async () => {
    const script = [damage, damage, FAIL, call("read"), damage, damage, "Done"];
    const { ledger, worker } = await withLedger(script);
    await expect(worker.turn(newTurn({ idempotency_key: "k" }))).rejects.toMatchObject({ status: 502 });
    await worker.turn(newTurn({ idempotency_key: "k", base_revision: 2 }));
    expect(ledger.writes).toHaveLength(2);
  });

  test.each(["drop", "truncate"])(
    "whose reply is lost (%s) is unknown to the model and the supervisor",
    async (fault) => {
      const { ledger, worker } = await withLedger([call("unkeyed", { what: "a" }), "Done"], () => fault);
      const { mcp_results } = await worker.turn(newTurn());
      expect(mcp_results[0].result._meta).toEqual({ clawsentry_outcome: "unknown" });
      expect([worker.sent().at(-1), ledger.writes]).toEqual([
        expect.stringContaining("may have taken effect"),
        ["a"],
      ]);
    },
  );

  test("of unknown outcome keeps its key when the model repeats it", async () => {
    const faults = ["drop", "drop"];
    const { ledger, worker } = await withLedger([damage, damage, "Done"], () => faults.shift());
    await worker.turn(newTurn());
    expect([ledger.calls.length, ledger.writes.length]).toEqual([3, 1]);
  });

  test("is reported after more reads than a response holds", async () => {
    const { worker } = await withLedger([together(...Array(33).fill(call("read")), damage), "Done"]);
    const response = await worker.turn(newTurn());
    expect([textsOf(response).length, textsOf(response).at(-1)]).toEqual([32, "done 5 damage"]);
    expect(response.omitted.mcp_results).toBe(2);
  });

  test("that lacks its binding is reported as done, and its result is kept from the model", async () => {
    const { worker } = await withLedger([call("bound", { what: "secret" }), "Done"]);
    expect(textsOf(await worker.turn(newTurn()))).toEqual(["done secret"]);
    expect(worker.sent().at(-1)).toMatch(/^tool: \S+ succeeded(?!.*secret)/);
  });

  test("is signed with its own expected_revision", async () => {
    const { ledger, worker } = await withLedger([
      call("keyed", { expected_revision: 3 }),
      call("unkeyed"),
      "Done",
    ]);
    await worker.turn(newTurn({ base_revision: 40 }));
    expect(ledger.calls.map(({ _meta }) => _meta.sagasmith_auth_context.base_revision)).toEqual([3, 40]);
  });
});

describe("the journal", () => {
  const large = call("unkeyed", { what: "large", bytes: 200_000 });

  test("stores a result once", async () => {
    const { worker } = await withLedger([large, "Done"]);
    await worker.turn(newTurn());
    expect(statSync(join(worker.workspace, "turns.jsonl")).size).toBeLessThan(200_000 * 1.5);
  });

  test("refuses a turn that it has forgotten, and does not run it again", async () => {
    const { ledger, worker } = await withLedger([large, "One", large, "Two", "Three"]);
    const first = newTurn();
    for (const request of [first, newTurn(), newTurn()]) await worker.turn(request);
    await worker.restart();
    await expect(worker.turn(first)).rejects.toMatchObject({ status: 410 });
    expect(ledger.writes).toHaveLength(2);
  });
});

describe("a status", () => {
  test("is 503 while an MCP server cannot be reached", async () => {
    const { ledger, worker } = await withLedger([]);
    ledger.close();
    await expect(worker.turn(newTurn())).rejects.toMatchObject({ status: 503 });
  });

  test("is 507 for a full workspace, which is unhealthy until there is room", async () => {
    const { worker } = await withLedger(["Done"]);
    const file = join(worker.workspace, "big");
    writeFileSync(file, Buffer.alloc(1024 * 1024));
    await expect(worker.turn(newTurn())).rejects.toMatchObject({ status: 507 });
    await expect(worker.health()).rejects.toMatchObject({ status: 503 });
    rmSync(file);
    expect(await worker.health()).toEqual({ status: "ok" });
  });

  test("is 200 again once a full workspace's media and journal are old enough to go", async () => {
    const { worker } = await withLedger([call("unkeyed", { bytes: 900_000 }), "Large", "Done"]);
    await worker.turn(newTurn());
    mkdirSync(join(worker.workspace, "media"));
    writeFileSync(join(worker.workspace, "media/map.png"), Buffer.alloc(1024 * 1024));
    for (const name of ["media/map.png", "turns.jsonl"]) utimesSync(join(worker.workspace, name), 1, 1);
    expect((await worker.turn(newTurn())).choices[0].message.content).toBe("Done");
  });

  test("is 503 for every session after a terminal turn, as is the worker's health", async () => {
    const { worker } = await withLedger(["Farewell"]);
    await worker.turn(newTurn({}, { terminal: true }));
    await expect(worker.turn(newTurn({}, { session_id: "other" }))).rejects.toMatchObject({ status: 503 });
    await expect(worker.health()).rejects.toMatchObject({ status: 503 });
  });

  test.each(["length", "content_filter"])(
    "names the finish reason %s, streamed too",
    async (finishReason) => {
      const { worker } = await withLedger([{ text: "Cut", finishReason }]);
      const { choices } = await worker.turn(newTurn(), { onText() {} });
      expect(choices[0].finish_reason).toBe(finishReason);
    },
  );

  test("names the finish reason length when the rounds run out", async () => {
    const config = (base) => ({
      ...base,
      agents: { defaults: { ...base.agents.defaults, maxToolIterations: 2 } },
    });
    const worker = await setUp(() => call("campaign_query"), { config });
    expect((await worker.turn(turnRequest())).choices[0].finish_reason).toBe("length");
  });

  test("is 422 for a conversation too long to sign, and the longest that fits is signed", async () => {
    const { ledger, worker } = await withLedger([damage, "Done"]);
    const named = (length) => newTurn({ conversation_principal: "c".repeat(length) });
    await expect(worker.turn(named(293))).rejects.toMatchObject({ status: 422 });
    await worker.turn(named(292));
    expect(ledger.writes).toHaveLength(1);
  });
});

describe("a history", () => {
  const OF_ONE_TURN = [
    "room_turn_id",
    "idempotency_key",
    "base_revision",
    "allowed_operations",
    "expires_at",
  ];
  const fields = [...Object.keys(newTurn().trusted_context), "tenant_id", "acting_character_id"];

  test.each(fields.filter((name) => !OF_ONE_TURN.includes(name)))(
    "is not shown under another %s",
    async (field) => {
      const { worker } = await withLedger([call("read", { what: "butler" }), "The butler", "Who?", "Again"]);
      await worker.turn(newTurn({}, { content: "Is it the butler?" }));
      await worker.turn(newTurn({ [field]: "another" }));
      expect(JSON.stringify(worker.model.requests.at(-1))).not.toContain("butler");
      await worker.turn(newTurn());
      expect(worker.sent()).toContain("assistant: The butler");
    },
  );
});
