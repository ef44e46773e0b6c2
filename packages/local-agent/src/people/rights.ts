import { join } from "node:path";
import { ownersOf, type Roles } from "@clawsentry/channels/config";
import { nameHash } from "@clawsentry/common/crypto";
import type { Setup } from "../config.js";
import type { Origin } from "../types.js";

/** The terminal, the chat page, and the holder of the API's key where a request names no `user`. */
export const OWNER_PRINCIPALS = new Map([
  ["cli", "cli:user"],
  ["dashboard", "dashboard:operator"],
  ["api", "api:user"],
]);

/** These keep to the sender's fence and chat. A tool that is not listed is the owner's alone. */
const GUEST_TOOLS = [
  "read_file",
  "list_dir",
  "grep",
  "write_file",
  "edit_file",
  "apply_patch",
  "web_search",
  "web_fetch",
  "message",
  "cron",
  "create_goal",
  "update_goal",
  "spawn",
  "isolated_evaluate",
  "portray_npc",
];

export type Sender = Pick<Origin, "channel" | "chatId" | "principal" | "senderId" | "shared">;

export interface Rights {
  /** Their words can ask for acts in the owner's name. */
  owner: boolean;
  /**
   * Kept to `folders` and to this chat, with any shell in the sandbox. That holds for a guest, and for the owner
   * in a group, where what a tool reads stays in a history that others share.
   */
  confined: boolean;
  folders: Folders;
  /** `server` is the MCP server that offers the tool, if one does. */
  mayUse(tool: string, server?: string): boolean;
  /** The least time between two runs of a job. */
  jobFloorMs: number;
}

interface Folders {
  /** Where relative paths start. */
  work: string;
  /** Holds `USER.md` and `memory/`. Apart from `work` where that is confined, so that no shell can put a link there. */
  memory: string;
}

/** Holds a folder for each guest and each group. Like all of `sessions/`, it is closed to the owner's tools. */
export const peopleDir = (workspace: string) => join(workspace, "sessions", "people");

function ownFolders(workspace: string, { channel, chatId, principal, shared }: Sender): Folders {
  const name = shared ? `group ${channel} ${chatId}` : principal;
  const hash = nameHash(name).slice(0, 24);
  const memory = join(peopleDir(workspace), `${name.replace(/[^\w-]+/g, "_").slice(0, 40)}-${hash}`);
  return { work: join(memory, "files"), memory };
}

const isListed = (tool: string, patterns: readonly string[]) =>
  patterns.some((pattern) =>
    pattern.endsWith("*") ? tool.startsWith(pattern.slice(0, -1)) : tool === pattern,
  );

/** Who is named on each channel that the config enables. */
export function rolesIn({ config }: Setup): Map<string, Roles> {
  const enabled = Object.entries(config.channels).flatMap(([name, access]): [string, Roles][] =>
    access ? [[name, access]] : [],
  );
  return new Map([...enabled, ["api", { owners: config.api.owners }]]);
}

/** The one place that decides what a sender may do. Nothing of it is stored, so jobs follow the config too. */
export function rightsOf(sender: Sender, { config, workspace }: Setup, roles: Roles = {}): Rights {
  const { channel, principal, senderId, shared = false } = sender;
  const owner =
    OWNER_PRINCIPALS.get(channel) === principal ||
    (senderId !== undefined && ownersOf(roles).includes(senderId));
  const confined = shared || !owner;
  const { tools, minJobSeconds } = config.guests;

  function mayUse(tool: string, server?: string): boolean {
    if (!confined || isListed(tool, tools)) return true;
    if (server === undefined) return GUEST_TOOLS.includes(tool) || (owner && tool === "exec");
    // A server that is told who calls keeps its callers apart itself. Any other holds the owner's things.
    const { delegationSecret, authContextSecret, injectPrincipal } = config.tools.mcpServers[server] ?? {};
    return Boolean(delegationSecret || authContextSecret || injectPrincipal);
  }

  return {
    owner,
    confined,
    folders: confined ? ownFolders(workspace, sender) : { work: workspace, memory: workspace },
    mayUse,
    jobFloorMs: owner ? 0 : minJobSeconds * 1000,
  };
}
