import { randomUUID } from "node:crypto";
import { isObject } from "@clawsentry/common";
import type { JsonObject } from "../json.js";
import type { GuardedCall } from "./guard.js";

type ToolFacts = Pick<GuardedCall, "annotations" | "argumentNames">;

const MAX_PAGES = 100;
const LIST_TIMEOUT_MS = 30_000;

/** Learns tools' annotations and arguments from the lists that pass by, and asks for a list when a call comes first. */
export function createAnnotations(
  sendToServer: (line: string) => void,
  onList: (result: JsonObject) => void,
) {
  const known = new Map<string, ToolFacts>();
  const asked = new Map<unknown, (reply: JsonObject) => void>();

  function learn(result: unknown): void {
    if (!isObject(result) || !Array.isArray(result.tools)) return;
    for (const tool of result.tools.filter(isObject)) {
      const hints = Object.entries(isObject(tool.annotations) ? tool.annotations : {}).filter(
        ([name, value]) =>
          (name === "readOnlyHint" || name === "destructiveHint") && typeof value === "boolean",
      );
      const properties = isObject(tool.inputSchema) ? tool.inputSchema.properties : undefined;
      known.set(String(tool.name), {
        annotations: Object.fromEntries(hints),
        argumentNames: Object.keys(isObject(properties) ? properties : {}),
      });
    }
  }

  async function listPage(params: JsonObject): Promise<JsonObject> {
    const id = `clawsentry-${randomUUID()}`;
    const { result, error } = await new Promise<JsonObject>((resolve) => {
      asked.set(id, resolve);
      setTimeout(resolve, LIST_TIMEOUT_MS, { error: { message: "no answer" } }).unref();
      sendToServer(JSON.stringify({ jsonrpc: "2.0", id, method: "tools/list", params }));
    });
    if (isObject(result)) return result;
    throw new Error(`the server did not list its tools (${isObject(error) ? error.message : "no result"})`);
  }

  return {
    learn,
    forget: () => known.clear(),
    /** Whether the reply was to a request of ours, which the client must not see. */
    claim(reply: JsonObject): boolean {
      asked.get(reply.id)?.(reply);
      return asked.delete(reply.id);
    },
    /** `meta` is the call's, from which a modern server needs the protocol's own keys. */
    async of(name: string, meta: unknown): Promise<ToolFacts | undefined> {
      let cursor: unknown;
      for (let page = 0; !known.has(name); page++) {
        if (page === MAX_PAGES) throw new Error(`the server's list of tools has over ${MAX_PAGES} pages`);
        const envelope = Object.entries(isObject(meta) ? meta : {}).filter(([key]) =>
          key.startsWith("io.modelcontextprotocol/"),
        );
        const result = await listPage({
          cursor,
          ...(envelope.length > 0 && { _meta: Object.fromEntries(envelope) }),
        });
        learn(result);
        onList(result);
        cursor = result.nextCursor;
        if (!cursor) break;
      }
      return known.get(name);
    },
  };
}
