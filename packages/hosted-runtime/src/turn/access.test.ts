import { once } from "node:events";
import { createServer } from "node:http";
import { turnRequest } from "@clawsentry/hosted-rig";
import { expect, onTestFinished, test } from "vitest";
import { call, setUp } from "../../test/harness.js";

test("a DM who is made a player no longer has the history of their session replayed", async () => {
  const grant = (role) => [call("access_grant", { principal_id: "user:bob", role }), "Granted."];
  const worker = await setUp([
    ...grant("dm"),
    call("campaign_query"),
    "The butler did it.",
    ...grant("player"),
    "Who?",
  ]);
  const asOwner = (base_revision) =>
    worker.turn(
      turnRequest({ allowed_operations: ["access_grant"], base_revision }, { session_id: "owner" }),
    );
  const asBob = (content) =>
    worker.turn(
      turnRequest({ requester_principal: "user:bob", allowed_operations: ["campaign_query"] }, { content }),
    );
  await asOwner(0);
  await asBob("Who did it?");
  await asOwner(1);
  await asBob("Remind me.");
  expect(worker.sent()).toEqual(["user: Remind me."]);
});

/** The example server behind a door that `fault` can shut, or make lose a reply, for each tool call. */
async function behindDoor(script, fault) {
  const door = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    const kind = request.headers["mcp-method"] === "tools/call" && fault(request.headers["mcp-name"]);
    if (kind === "shut") return response.writeHead(500).end();
    const { host: _host, connection: _connection, ...headers } = request.headers;
    const answer = await fetch(worker.tabletop.url, { method: request.method, headers, body });
    const text = await answer.text();
    if (kind === "lose") return response.destroy();
    response.writeHead(answer.status, { "content-type": answer.headers.get("content-type") }).end(text);
  });
  await once(door.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void door.close().closeAllConnections());
  const worker = await setUp(script, { server: { url: `http://127.0.0.1:${door.address().port}/mcp` } });
  return worker;
}

test("a history is hidden while its server cannot confirm access, and is back afterwards", async () => {
  let state = "open";
  const worker = await behindDoor(
    [call("campaign_query"), "The butler.", "Later.", "As I said."],
    () => state,
  );
  await worker.turn(turnRequest());
  state = "shut";
  await worker.turn(turnRequest({}, { content: "Who?" }));
  expect(worker.sent()).toEqual(["user: Who?"]);
  state = "open";
  await worker.turn(turnRequest());
  expect(worker.sent()).toContain("assistant: The butler.");
});

test("writes on a server that tracks revisions happen once through a lost reply, 502s and an outage", async () => {
  const grant = call("access_grant", { principal_id: "user:bob", role: "player" });
  const fail = { status: 503 };
  const attempts = [
    [grant, fail],
    [grant, grant, fail],
    [grant, grant, grant, "Done."],
  ];
  const faults = { access_grant: ["lose"], campaign_query: [] };
  const script = [call("campaign_query"), "Ready.", ...attempts.flat(), call("campaign_query"), "Three."];
  const worker = await behindDoor(script, (tool) => faults[tool].shift());
  await worker.turn(turnRequest());
  const request = turnRequest({ allowed_operations: ["campaign_query", "access_grant"] });
  await expect(worker.turn(request)).rejects.toMatchObject({ status: 502 });
  faults.campaign_query.push("shut");
  await expect(worker.turn(request)).rejects.toMatchObject({ status: 502 });
  const { mcp_results } = await worker.turn(request);
  expect(mcp_results.map(({ result }) => result.isError === true)).toEqual([false, false, false]);
  expect(JSON.stringify((await worker.turn(turnRequest())).mcp_results)).toMatch(/revision":3\b/);
});
