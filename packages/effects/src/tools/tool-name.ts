import { splitWords } from "../programs/verbs.js";

export interface ToolName {
  /** The MCP server, where the name shows where that ends. */
  server: string | undefined;
  /** The rest of the name. */
  tool: string;
  /** The words of the tool's own name. Where no server is told apart, they may start with one's. */
  own: string[];
}

/** `mcp__db__query`, `mcp--db--query`, `db__query`, `db___query`, `@db/query`, `mcp.db.query` and `mcp_db_query`. */
const QUALIFIED = [
  /^mcp__(.+?)__(.+)$/is,
  /^(?:mcp(?:--|[:/.])|@)?(.+?)(?:_{2,3}|--|\/)(.+)$/is,
  /^mcp[:.]([^:.]+)[:.](.+)$/is,
  /^(?:mcp_)?(.+?[-_](?:mcp(?:[-_]server)?))[-_](.+)$/is,
  /^mcp_([^_]+)_([^_]+_.+)$/is,
];
const MAX_NAME_LENGTH = 256;

/** Reads a tool's name under any client's prefix. */
export function readToolName(name: string): ToolName {
  for (const pattern of name.length <= MAX_NAME_LENGTH ? QUALIFIED : []) {
    const [, server, tool] = pattern.exec(name) ?? [];
    // In `mcp_delete_old_rows` the first word is no server.
    if (server && tool && !(pattern === QUALIFIED.at(-1) && VERB.test(server)))
      return { server, tool, own: splitWords(tool) };
  }
  const tool = name.replace(/^mcp[_:.-]/i, "");
  return { server: undefined, tool, own: splitWords(tool) };
}

const VERB =
  /^(?:get|list|read|create|update|delete|remove|drop|destroy|purge|wipe|reset|send|run|write|set)$/i;

/** Servers are often named for these, which in a tool's own name would say that it only looks or tidies. */
const SERVER_WORD = /^(?:docs?|logs?|tests?|search|status|info|build|todo|plugin|extension|console|new|gen)$/;

/** Without the words that may be the name of a server, in front of a verb and its object. */
export function withoutServerWords({ server, own }: ToolName): string[] {
  return server === undefined
    ? own.filter((word, at) => at >= own.length - 2 || !SERVER_WORD.test(word))
    : own;
}
