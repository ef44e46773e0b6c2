import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { shortHash } from "@clawsentry/common/crypto";
import { writePrivate } from "@clawsentry/common/files";
import type { KnownTool, ToolMemory } from "@clawsentry/mcp/proxy";

/** Tells a server by its command. `node server.js` in another folder is another server. */
export function serverIdOf(command: readonly string[], cwd: string): string {
  return shortHash(command.map((word) => (existsSync(resolve(cwd, word)) ? resolve(cwd, word) : word)));
}

function readFile(file: string): [string, KnownTool[]][] {
  if (!existsSync(file)) return [];
  try {
    return [...new Map<string, KnownTool[]>(JSON.parse(readFileSync(file, "utf8")))];
  } catch (error) {
    throw new Error(`${file} cannot be read; delete it to start afresh`, { cause: error });
  }
}

/** Keeps a server's tools under both its command and its name, so that changing one of them forgets nothing. */
export function toolMemory(stateDir: string, serverId: string): ToolMemory {
  const folder = join(stateDir, "mcp-tools");
  const filesOf = (name: string) => [shortHash(name), serverId].map((id) => join(folder, `${id}.json`));
  return {
    read: (name) => new Map(filesOf(name).flatMap(readFile)),
    write(name, tools) {
      for (const file of filesOf(name))
        writePrivate(file, JSON.stringify([...new Map([...readFile(file), ...tools])]));
    },
  };
}
