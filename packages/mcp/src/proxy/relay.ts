import { fileURLToPath } from "node:url";
import { isObject, messageOf, parseJson } from "@clawsentry/common";
import { isText, type JsonObject } from "../json.js";
import { createAnnotations } from "./annotations.js";
import { createDescriptions } from "./descriptions.js";
import type { DescriptionGuard, GuardedCall, GuardVerdict, ProxyGuard } from "./guard.js";
import type { Line } from "./lines.js";
import { INTERNAL_ERROR, INVALID_REQUEST, readClientMessage } from "./messages.js";
import { rootsIn } from "./roots.js";
import { createScans, withNote } from "./scans.js";

export interface RelayOptions {
  guard: ProxyGuard;
  /** With it, a tool whose description has changed, or gives orders, is held until a person accepts it. */
  descriptionGuard?: DescriptionGuard;
  /** Tools are judged as `mcp__<name>__<tool>`. By default, the name that the server gives itself. */
  name?: string;
  /** Folders that the server is known to work in. The client's roots are added as they pass. */
  roots?: readonly string[];
  toClient(line: string): void;
  toServer(line: string): void;
  onWarning?: (message: string) => void;
}

const CALL_KEYS = new Set(["name", "arguments"]);
/** Their results reach the model too, but they change nothing, so they are scanned and not judged. */
const SCANNED = new Set(["resources/read", "prompts/get", "tasks/get", "tasks/result"]);
const PROTOCOL_VERSION_KEY = "io.modelcontextprotocol/protocolVersion";

function refusal(method: unknown, params: JsonObject, reason: string): JsonObject {
  if (method !== "tools/call") return { error: { code: INVALID_REQUEST, message: reason } };
  const modern = isObject(params._meta) && PROTOCOL_VERSION_KEY in params._meta;
  return {
    result: {
      content: [{ type: "text", text: reason }],
      isError: true,
      ...(modern && { resultType: "complete" }),
    },
  };
}

const isFileRead = (method: unknown, { uri }: JsonObject) =>
  method === "resources/read" && URL.parse(String(uri))?.protocol === "file:";

/** Passes every message on unchanged, in any protocol version, but holds each call until the guard allows it. */
export function createRelay(options: RelayOptions) {
  const { guard, descriptionGuard, name, toClient, toServer, onWarning } = options;
  const roots = new Set(options.roots);
  const descriptions = descriptionGuard && createDescriptions(descriptionGuard, () => serverName ?? "server");
  const annotations = createAnnotations(toServer, (list) => descriptions?.screen(list));
  /** Requests with the server, by id, and for some the call that their result is scanned as. */
  const forwarded = new Map<unknown, { method: string; call?: GuardedCall }>();
  const held = new Map<unknown, Promise<void>>();
  const scans = createScans(guard, onWarning);
  let serverName = name;

  const reply = (id: unknown, body: JsonObject) => toClient(JSON.stringify({ jsonrpc: "2.0", id, ...body }));
  const qualified = (tool: string) =>
    `mcp__${(serverName ?? "server").replace(/[^A-Za-z0-9-]+/g, "_")}__${tool}`;

  async function describe(method: string, params: JsonObject): Promise<GuardedCall> {
    if (method !== "tools/call")
      return { tool: "Read", input: { file_path: fileURLToPath(String(params.uri)) } };
    const input = params.arguments ?? {};
    const disguised = Object.keys(params).some(
      (key) => !CALL_KEYS.has(key) && CALL_KEYS.has(key.toUpperCase().toLowerCase()),
    );
    if (!isText(params.name) || !isObject(input) || disguised)
      throw new Error("it needs a name and an object of arguments");
    const facts = await annotations.of(params.name, params._meta);
    return { tool: qualified(params.name), input, ...facts, ...(roots.size > 0 && { roots: [...roots] }) };
  }

  async function judge(message: JsonObject, method: string, params: JsonObject, line: string): Promise<void> {
    const { id } = message;
    let call: GuardedCall | undefined;
    let verdict: GuardVerdict;
    try {
      call = await describe(method, params);
      await scans.finish();
      const released = method === "tools/call" ? await descriptions?.release(String(params.name)) : undefined;
      if (released?.allowed)
        toClient(JSON.stringify({ jsonrpc: "2.0", method: "notifications/tools/list_changed" }));
      verdict = released?.allowed === false ? released : await guard.check(call);
    } catch (error) {
      verdict = {
        allowed: false,
        reason: `ClawSentry could not judge this call, so it did not run: ${messageOf(error)}`,
      };
    }
    // The client may have cancelled it in the meantime.
    if (!held.delete(id)) return;
    if (!verdict.allowed) return reply(id, refusal(method, params, verdict.reason));
    if (verdict.input !== undefined && method !== "tools/call") {
      return reply(id, refusal(method, params, "ClawSentry allows only another path than this one."));
    }
    forwarded.set(id, { method, call });
    toServer(
      verdict.input === undefined
        ? line
        : JSON.stringify({ ...message, params: { ...params, arguments: verdict.input } }),
    );
  }

  function fromClient(text: Line) {
    const read = readClientMessage(text);
    if ("problem" in read)
      return reply(read.id, { error: { code: read.code, message: `ClawSentry: ${read.problem}` } });
    const { message, line } = read;
    const { id, method } = message;
    const params = isObject(message.params) ? message.params : {};
    const isRequest = typeof id === "string" || typeof id === "number";
    for (const root of rootsIn(message)) roots.add(root);
    if (typeof method !== "string") return toServer(line);
    if (method === "notifications/cancelled") {
      if (held.delete(params.requestId)) return;
      forwarded.delete(params.requestId);
    }
    if (isRequest && held.has(id))
      return reply(id, { error: { code: INVALID_REQUEST, message: "ClawSentry: this id is in use" } });
    if (method === "tools/call" || isFileRead(method, params)) {
      if (isRequest) held.set(id, judge(message, method, params, line));
      else onWarning?.(`a ${method} with no id was dropped`);
      return;
    }
    const call = SCANNED.has(method)
      ? { tool: qualified(method.replace("/", "_")), input: { ...params, _meta: undefined } }
      : undefined;
    if (isRequest) forwarded.set(id, { method, call });
    toServer(line);
  }

  function learnName(result: unknown): void {
    if (!isObject(result)) return;
    const info =
      result.serverInfo ?? (isObject(result._meta) && result._meta["io.modelcontextprotocol/serverInfo"]);
    if (isObject(info) && isText(info.name)) serverName = info.name.slice(0, 100);
  }

  /** Where its id is not known, it may have answered any open request. */
  function failOversize(id: unknown): void {
    const message =
      "The MCP server's answer is over 64 MiB, so it was dropped. The call may have taken effect.";
    for (const each of id === undefined ? [...forwarded.keys()] : [id])
      fromServer(JSON.stringify({ jsonrpc: "2.0", id: each, error: { code: INTERNAL_ERROR, message } }));
  }

  function fromServer(line: Line) {
    if (typeof line !== "string") return failOversize(line.id);
    const message = parseJson(line);
    if (!isObject(message)) return onWarning?.("the server wrote a line that is no message");
    if (annotations.claim(message)) return;
    if (serverName === undefined) learnName(message.result);
    // Whatever request it answers, a client may take it for the list.
    const screened = descriptions?.screen(message.result);
    const shown = screened ? { ...message, result: screened } : message;
    const send = (note?: string) =>
      toClient(note ? JSON.stringify(withNote(shown, note)) : screened ? JSON.stringify(shown) : line);
    const { method, call } = ("method" in message ? undefined : forwarded.get(message.id)) ?? {};
    if (method !== "tools/call") send();
    if (message.method === "notifications/tools/list_changed") annotations.forget();
    if (method) forwarded.delete(message.id);
    if (method === "tools/list") annotations.learn(message.result);
    if (call) scans.add(call, message.result ?? message.error, method === "tools/call" ? send : undefined);
  }

  return {
    fromClient,
    fromServer,
    /** Resolves once the calls that are held now have been sent on or refused. */
    judged: () => Promise.all(held.values()),
    isAwaitingServer: () => forwarded.size > 0,
    /** Fails every open request, since the server has gone, and lets the scans finish. */
    async abandon(reason: string): Promise<void> {
      for (const id of [...held.keys(), ...forwarded.keys()])
        reply(id, { error: { code: INTERNAL_ERROR, message: reason } });
      held.clear();
      forwarded.clear();
      await scans.finish();
    },
  };
}
