import { shellEvent } from "@clawsentry/testing";
import { describe, expect, test } from "vitest";
import { startServer } from "../src/index.js";
import { ROUTES } from "../src/routes/index.js";
import { AGENT, OPERATOR, serve } from "./rig.js";

const handshake = { jsonrpc: "2.0", id: "h", method: "ahp/handshake", params: {} };

describe("tokens", () => {
  const mayDo = async ({ call, ask }, token) => ({
    ask: (await ask("ls", "s", { token })).decision === "allow",
    read: (await call("/report/summary", { token })).status === 200,
    operate:
      (await call("/report/session/s/enforcement", { token, body: { action: "release" } })).status === 200,
  });

  test.each([
    [{}, "", [true, false, false]],
    [{}, OPERATOR, [true, true, true]],
    [{ agentToken: AGENT }, "", [false, false, false]],
    [{ agentToken: AGENT }, "wrong", [false, false, false]],
    [{ agentToken: AGENT }, AGENT, [true, true, false]],
    [{ agentToken: AGENT }, OPERATOR, [true, true, true]],
    [{ noAuth: true }, "", [true, true, true]],
  ])("with %j, the token %j may ask, read and operate: %j", async (options, token, [ask, read, operate]) => {
    expect(await mayDo(await serve(options), token)).toEqual({ ask, read, operate });
  });

  test("every route but the open ones gives 401 without a token", async () => {
    const { call } = await serve({ agentToken: AGENT });
    const open = [];
    for (const { method, path } of ROUTES) {
      const reply = await call(path, { token: "", body: method === "post" ? {} : undefined });
      if (reply.status !== 401) open.push(path);
      else
        expect([reply.body, reply.headers["www-authenticate"]]).toEqual([
          { error: "Unauthorized" },
          "Bearer",
        ]);
    }
    expect(open).toEqual(["/health", "/ready", "/metrics", "/openapi.json"]);
  });

  test("a token works in the query, pasted or encoded", async () => {
    const { call } = await serve({ agentToken: AGENT });
    for (const token of [AGENT, encodeURIComponent(AGENT)]) {
      const { body } = await call(`/ahp/a3s?token=${token}`, { token: "", body: shellEvent("ls") });
      expect(body.result.decision).toBe("allow");
    }
  });

  test("a wrong token gets the handshake, a block that says why, and no record", async () => {
    const { call, ask } = await serve({ agentToken: AGENT });
    expect((await call("/ahp/a3s", { token: "", body: handshake })).body.result.protocol_version).toBe("2.0");
    expect(await ask("ls", "s", { token: "wrong" })).toMatchObject({
      decision: "block",
      reason: expect.stringContaining("token"),
    });
    expect((await call("/ahp/a3s", { token: "", body: { ...shellEvent("ls"), id: undefined } })).status).toBe(
      401,
    );
    expect((await call("/health")).body.trajectory_count).toBe(0);
  });

  test.each([
    [{ host: "0.0.0.0" }, "CS_AUTH_TOKEN must be set"],
    [{ host: "0.0.0.0", agentToken: AGENT, noAuth: true }, "loopback only"],
    [{ agentToken: OPERATOR }, "could approve its own calls"],
  ])("%j is refused before anything listens", async (options, message) => {
    await expect(startServer({ operatorToken: OPERATOR, port: 0, ...options })).rejects.toThrow(message);
  });

  test("by default, metrics need a token through a proxy", async () => {
    const { call } = await serve();
    const headers = { "x-forwarded-for": "192.0.2.7" };
    const replies = [{ token: "" }, { token: "", headers }, { headers }].map((given) =>
      call("/metrics", given),
    );
    expect((await Promise.all(replies)).map(({ status }) => status)).toEqual([200, 401, 200]);
  });

  test("metrics can need a token, or be off", async () => {
    expect((await (await serve({ metrics: "token" })).call("/metrics", { token: "" })).status).toBe(401);
    expect((await (await serve({ metrics: "off" })).call("/metrics")).status).toBe(404);
  });
});

describe("web pages", () => {
  test("a name that is not ours is refused everywhere, in the form that each client obeys", async () => {
    const ui = () => new Response("page");
    const { call, ask } = await serve({ noAuth: true, allowedHosts: ["Guard.example"], services: { ui } });
    const headers = { host: "rebound.example:8080" };
    for (const path of ["/health", "/report/summary", "/ui"])
      expect((await call(path, { headers })).status).toBe(403);
    expect(await ask("ls", "s", { headers })).toMatchObject({
      decision: "block",
      reason: expect.stringContaining("CS_ALLOWED_HOSTS"),
    });
    for (const host of ["localhost:1", "[::1]:1", "guard.example."]) {
      expect((await call("/ui", { headers: { host } })).body).toBe("page");
    }
  });

  test("another origin is refused, and our own is not", async () => {
    const { call, server } = await serve({ noAuth: true });
    for (const origin of ["https://other.example", "null", "http://127.0.0.1:1"]) {
      for (const path of ["/ahp/a3s", "/ahp", "/ahp/resolve"]) {
        expect((await call(path, { body: shellEvent("ls"), headers: { origin } })).status).toBe(403);
      }
    }
    expect((await call("/report/summary", { headers: { origin: server.url } })).status).toBe(200);
  });
});

test("only a caller on this machine is judged with this machine's disk and home", async () => {
  const seen = [];
  const wrap = (supervisor) => ({
    ...supervisor,
    judge(event, options) {
      seen.push([options.remote, event.call.home]);
      return supervisor.judge(event, options);
    },
  });
  const { ask } = await serve({ wrap, home: "/home/dev", allowedHosts: ["host.docker.internal"] });
  await ask("ls");
  await ask("ls", "s", { headers: { "x-forwarded-for": "192.0.2.1" } });
  await ask("ls", "s", { headers: { host: "host.docker.internal:8080" } });
  expect(seen).toEqual([
    [false, "/home/dev"],
    [true, undefined],
    [true, undefined],
  ]);
});
