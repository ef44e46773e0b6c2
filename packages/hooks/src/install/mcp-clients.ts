import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type FileChange, planChange } from "./file-change.js";
import type { Launch } from "./format.js";
import { JsonText } from "./json-edit.js";
import type { Machine } from "./plan.js";

/** A client with no hooks. All that can be guarded is what it asks of its MCP servers. */
export interface McpClient {
  name: string;
  title: string;
  serversFile(machine: Machine): string;
}

interface Entry {
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  url?: string;
  headers?: Record<string, string>;
  /** An OAuth client whose redirect address is the app's own, so the proxy could not sign in as it. */
  auth?: unknown;
}

function applicationData({ home, environment }: Machine): string {
  if (process.platform === "darwin") return join(home, "Library/Application Support");
  if (process.platform === "win32") return environment.APPDATA ?? join(home, "AppData/Roaming");
  return environment.XDG_CONFIG_HOME || join(home, ".config");
}

/** Windows gives a packaged app its own copy of the roaming folder, and a file there hides the usual one. */
function claudeDesktopFile(machine: Machine): string {
  const name = "Claude/claude_desktop_config.json";
  const packages = join(machine.environment.LOCALAPPDATA ?? join(machine.home, "AppData/Local"), "Packages");
  const packaged = (existsSync(packages) ? readdirSync(packages) : [])
    .filter((app) => app.startsWith("Claude_"))
    .map((app) => join(packages, app, "LocalCache/Roaming", name));
  return packaged.find(existsSync) ?? join(applicationData(machine), name);
}

/** In the order of LM Studio's own SDK. Its docs name only the last. */
function lmStudioFile({ home, environment }: Machine): string {
  const pointer = join(home, ".lmstudio-home-pointer");
  const named = environment.LMSTUDIO_HOME || (existsSync(pointer) && readFileSync(pointer, "utf8").trim());
  const cached = join(home, ".cache/lm-studio/mcp.json");
  if (named) return join(named, "mcp.json");
  return existsSync(cached) ? cached : join(home, ".lmstudio/mcp.json");
}

export const MCP_CLIENTS: readonly McpClient[] = [
  { name: "claude-desktop", title: "Claude Desktop", serversFile: claudeDesktopFile },
  { name: "lm-studio", title: "LM Studio", serversFile: lmStudioFile },
];

const KEYS = ["command", "args", "env", "url", "headers"] as const;
const OWN_VARIABLE =
  /^(CS_STATE_DIR|CS_UDS_PATH|CS_TRAJECTORY_DB_PATH|CS_GATEWAY_URL|CLAWSENTRY_ENV_FILE|CLAWSENTRY_HEADER_\d+)$/;

const isOurs = ({ args = [] }: Entry) =>
  /[\\/]clawsentry\.js$/.test(args[0] ?? "") && args[1] === "mcp" && args[2] === "--name";
const isGuardedByHand = ({ command, args = [] }: Entry) =>
  [command, ...args].some(
    (word, at) => /(^|[\\/])clawsentry(\.js|\.cmd|@.*)?$/.test(word ?? "") && args[at] === "mcp",
  );

function behindProxy(name: string, entry: Entry, { node, script, variables }: Launch): Entry {
  const { command, args = [], env, url = "", headers = {} } = entry;
  const proxy = [join(dirname(script), "clawsentry.js"), "mcp", "--name", name];
  if (command)
    return { command: node, args: [...proxy, "--", command, ...args], env: { ...env, ...variables } };
  // Other users can read a process's arguments, and a header is mostly a credential.
  const lines = Object.entries(headers).map((header, at) => [
    `CLAWSENTRY_HEADER_${at + 1}`,
    header.join(": "),
  ]);
  const flags = lines.flatMap(([variable]) => ["--header", `\${${variable}}`]);
  return {
    command: node,
    args: [...proxy, "--url", url, ...flags],
    env: { ...env, ...variables, ...Object.fromEntries(lines) },
  };
}

function withoutProxy({ args = [], env: all = {} }: Entry): Entry {
  const unlessEmpty = (pairs: string[][]) => (pairs.length > 0 ? Object.fromEntries(pairs) : undefined);
  const env = unlessEmpty(Object.entries(all).filter(([name]) => !OWN_VARIABLE.test(name)));
  const [command, ...rest] = args.includes("--") ? args.slice(args.indexOf("--") + 1) : [];
  if (command) return { command, args: rest.length > 0 ? rest : undefined, env };
  const lines = Object.entries(all).filter(([name]) => name.startsWith("CLAWSENTRY_HEADER_"));
  return {
    url: args[args.indexOf("--url") + 1],
    headers: unlessEmpty(lines.map(([, line]) => line.split(/: (.*)/s, 2))),
    env,
  };
}

/** Puts the proxy in front of each server in the file, or with no `launch` takes it away. Names the servers that change. */
export function planProxies(
  path: string,
  launch: Launch | undefined,
): FileChange & { servers: string[]; leftAlone: string[] } {
  const servers: string[] = [];
  const leftAlone: string[] = [];
  const change = planChange(path, (text) => {
    if (!text?.trim()) return text;
    let json = new JsonText(text);
    for (const [name, entry] of Object.entries<Entry>(Object(json.value).mcpServers ?? {})) {
      if (!(entry?.command ?? entry?.url) || (isGuardedByHand(entry) && !isOurs(entry))) continue;
      if (launch && entry.auth && !entry.command) {
        leftAlone.push(name);
        continue;
      }
      const own = isOurs(entry) ? withoutProxy(entry) : entry;
      // Of an entry of ours, only the paths and places are renewed: the user may have added flags.
      const renewed = launch && behindProxy(name, own, launch);
      const wanted =
        renewed && isOurs(entry)
          ? { ...renewed, args: entry.args?.with(0, renewed.args?.[0] ?? "") }
          : (renewed ?? own);
      const changed = KEYS.filter((key) => JSON.stringify(wanted[key]) !== JSON.stringify(entry[key]));
      for (const key of changed) json = json.set(["mcpServers", name], key, wanted[key]);
      if (changed.length > 0) servers.push(name);
    }
    return json.text;
  });
  return { ...change, servers, leftAlone };
}
