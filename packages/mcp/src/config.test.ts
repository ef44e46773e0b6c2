import { expandVariables } from "@clawsentry/common/config";
import { expect, it } from "vitest";
import { parseMcpServer } from "./config.js";

it.each([
  [{ command: "x", url: "" }, "stdio"],
  [{ url: "https://a.example/mcp", command: null }, "streamableHttp"],
  [{ url: "https://a.example/sse/" }, "sse"],
  [{ url: "https://a.example/sse", type: "Streamable-HTTP" }, "streamableHttp"],
])("reads the transport of %j", (server, type) => expect(parseMcpServer(server, "s").type).toBe(type));

it.each([
  [{}, "s: a stdio server needs a command"],
  [{ url: "ftp://a.example" }, "s.url: expected an http or https URL"],
  [{ command: "x", task_timeout: 86_401 }, "s.taskTimeout"],
  [{ command: "x", delegationSecret: "hunter2" }, /^s.delegationSecret: a secret needs at least 32 bytes$/],
  [{ command: "x", headers: "Bearer hunter2" }, /^s.headers: Invalid type: Expected Object$/],
  [{ url: "https://a.example/sse", protocolMode: "2026-07-28" }, "SSE cannot"],
])("explains %j", (server, fault) => expect(() => parseMcpServer(server, "s")).toThrow(fault));

it("expands variables once, and names one that is unset", () => {
  expect(expandVariables({ args: ["${A}-$B"] }, { A: "${A}" })).toEqual({ args: ["${A}-$B"] });
  expect(() => expandVariables({ env: { KEY: "${B}" } }, {})).toThrow("env.KEY: the variable B is not set");
});

it.each(["delegationSecret", "auth_context_secret"])("refuses an empty variable as %s", (key) => {
  expect(() => expandVariables({ [key]: "${S}" }, { S: "" })).toThrow(`${key}: the variable S is empty`);
  expect(expandVariables({ [key]: "", cwd: "${S}" }, { S: "" })).toEqual({ [key]: "", cwd: "" });
});

it("takes numbers and switches as text, as a variable gives them", () => {
  const server = parseMcpServer({ command: "x", toolTimeout: " 45", injectPrincipal: "True" }, "s");
  expect(server).toMatchObject({ toolTimeout: 45, injectPrincipal: true, sessionScoped: false });
  expect(() => parseMcpServer({ command: "x", toolTimeout: "soon" }, "s")).toThrow("s.toolTimeout");
});
