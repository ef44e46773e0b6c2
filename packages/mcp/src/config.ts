import { MIN_SECRET_BYTES } from "@clawsentry/auth-context";
import { isObject, parseJson } from "@clawsentry/common";
import { spelling, tidyKeys } from "@clawsentry/common/config";
import * as v from "valibot";
import { parseOrExplain } from "./explain.js";

export { expandVariables } from "@clawsentry/common/config";

const TRANSPORTS: Record<string, string> = {
  stdio: "stdio",
  sse: "sse",
  http: "streamableHttp",
  streamablehttp: "streamableHttp",
};

const name = v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(300));
/** A variable can only give text. */
const fromText = <Value>(value: Value): unknown =>
  typeof value === "string" ? (parseJson(value.toLowerCase()) ?? value) : value;
const flag = v.pipe(v.union([v.boolean(), v.string()]), v.transform(fromText<boolean | string>), v.boolean());
const seconds = v.pipe(
  v.union([v.number(), v.string()]),
  v.transform(fromText<number | string>),
  v.number(),
  v.gtValue(0),
  v.maxValue(86_400),
);
const textMap = v.record(
  v.string(),
  v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String)),
);
const secret = v.pipe(
  v.string("a secret must be text"),
  v.minBytes(MIN_SECRET_BYTES, `a secret needs at least ${MIN_SECRET_BYTES} bytes`),
);

const fields = v.object({
  type: v.optional(
    v.pipe(
      v.string(),
      v.transform((type) => TRANSPORTS[spelling(type)] ?? type),
      v.picklist(["stdio", "sse", "streamableHttp"]),
    ),
  ),
  command: v.optional(v.string()),
  args: v.optional(v.array(v.string()), []),
  env: v.optional(textMap, {}),
  cwd: v.optional(v.string()),
  url: v.optional(
    v.pipe(
      v.string(),
      v.trim(),
      v.check((url) => /^https?:\/\//i.test(url) && URL.canParse(url), "expected an http or https URL"),
    ),
  ),
  headers: v.optional(textMap, {}),
  oauth: v.optional(
    v.pipe(
      v.record(v.string(), v.unknown()),
      v.transform(tidyKeys),
      v.strictObject({
        clientId: v.optional(name),
        clientSecret: v.optional(v.string()),
        scope: v.optional(v.string()),
        callbackPort: v.optional(
          v.pipe(
            v.unknown(),
            v.transform(fromText),
            v.number(),
            v.integer(),
            v.minValue(1),
            v.maxValue(65_535),
          ),
        ),
      }),
    ),
    {},
  ),
  toolTimeout: v.optional(seconds, 30),
  taskTimeout: v.optional(seconds, 900),
  enabledTools: v.optional(v.array(name), ["*"]),
  exposeResourcesAndPrompts: v.optional(flag, true),
  injectPrincipal: v.optional(flag),
  sessionScoped: v.optional(flag, false),
  delegationSecret: v.optional(secret),
  authContextSecret: v.optional(secret),
  targetService: v.optional(name),
  authorizationAudience: v.optional(name),
  systemIds: v.optional(v.array(name), []),
  protocolMode: v.optional(
    v.pipe(v.string(), v.trim(), v.toLowerCase(), v.picklist(["auto", "2026-07-28", "legacy"])),
    "auto",
  ),
});

function inferTransport({ command, url }: v.InferOutput<typeof fields>) {
  if (command || !url) return "stdio" as const;
  return /\/sse\/?$/.test(new URL(url).pathname) ? ("sse" as const) : ("streamableHttp" as const);
}

/** One entry of `tools.mcpServers`. Timeouts are in seconds. */
export const mcpServerSchema = v.pipe(
  v.unknown(),
  v.transform((input): unknown => (isObject(input) ? tidyKeys(input) : input)),
  fields,
  v.transform((server) => ({ ...server, type: server.type ?? inferTransport(server) })),
  v.check(
    (server) => Boolean(server.type === "stdio" ? server.command : server.url),
    "a stdio server needs a command, and an HTTP or SSE server needs a url",
  ),
  v.check(
    (server) => server.type !== "sse" || server.protocolMode !== "2026-07-28",
    "SSE cannot speak protocol 2026-07-28: use streamableHttp",
  ),
);

export type McpServerConfig = v.InferOutput<typeof mcpServerSchema>;
export type McpServerInput = v.InferInput<typeof fields>;
export type Environment = Readonly<Record<string, string | undefined>>;

export function parseMcpServer(input: unknown, place: string): McpServerConfig {
  return parseOrExplain(mcpServerSchema, input, place);
}

/** The camelCase keys that a server entry may have. */
export const MCP_SERVER_KEYS: readonly string[] = Object.keys(fields.entries);
