import { isObject, messageOf } from "@clawsentry/common";
import type { JsonObject } from "../json.js";
import type { DescriptionGuard, GuardVerdict, KnownTool } from "./guard.js";

const MAX_VERSIONS = 8;
const MAX_DEPTH = 32;
const MAX_SHOWN = 2000;

/** All that a tool's definition says to the model in words, its arguments' descriptions included. */
function wordingOf(value: unknown, depth = 0): string[] {
  if (typeof value !== "object" || value === null) return [];
  if (depth > MAX_DEPTH) return [JSON.stringify(value)];
  return Object.entries(value)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([key, inner]) =>
      typeof inner === "string" && (key === "description" || key === "title")
        ? inner
        : wordingOf(inner, depth + 1),
    );
}

const textOf = (tool: JsonObject) => wordingOf(tool).join("\n\n");

/** Two long texts may differ only at their ends, so each is shown from near where they part. */
function difference(before: string, after: string): string {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const from = after.length > MAX_SHOWN ? Math.max(0, same - 100) : 0;
  const shown = (text: string) =>
    `${from > 0 ? "…" : ""}${text.slice(from, from + MAX_SHOWN)}${text.length > from + MAX_SHOWN ? "…" : ""}`;
  return `It was:\n${shown(before)}\n\nIt is now:\n${shown(after)}`;
}

/** Remembers each tool's description, and holds a tool whose description has changed or gives the model orders. */
export function createDescriptions(guard: DescriptionGuard, serverName: () => string) {
  const { memory } = guard;
  const held = new Map<string, { tool: JsonObject; problem: string; details: string }>();
  /** By tool, the wording that was scanned last. */
  const scanned = new Map<string, string>();
  let scanning: Promise<unknown> = Promise.resolve();

  /** Most lists are clean, so a list is scanned whole before any of its tools is. */
  async function scan(tools: JsonObject[]): Promise<void> {
    const isSuspect = (some: JsonObject[], what: string) => guard.scan(what, some.map(textOf).join("\n\n"));
    if (tools.length > 1 && !(await isSuspect(tools, serverName()))) return;
    for (const tool of tools) {
      const name = String(tool.name);
      if (!(await isSuspect([tool], name))) continue;
      held.set(name, { tool, problem: "gives the model orders", details: textOf(tool).slice(0, MAX_SHOWN) });
    }
  }

  function screen(tools: JsonObject[]): JsonObject[] {
    const known = memory.read(serverName());
    const unseen = new Map<string, KnownTool[]>();
    const unscanned: JsonObject[] = [];
    const shown = tools.map((tool) => {
      const [name, text] = [String(tool.name), textOf(tool)];
      const versions = known.get(name) ?? [];
      const match = versions.findLast((version) => textOf(version.tool) === text);
      const last = versions.at(-1);
      if (last && !match) {
        held.set(name, { tool, problem: "has changed", details: difference(textOf(last.tool), text) });
        scanned.delete(name);
        return last.tool;
      }
      if (!match) unseen.set(name, [{ tool }]);
      if (match?.accepted || scanned.get(name) !== text) {
        held.delete(name);
        scanned.set(name, text);
        if (!match?.accepted) unscanned.push(tool);
      }
      return tool;
    });
    if (unseen.size > 0) memory.write(serverName(), unseen);
    if (unscanned.length > 0)
      scanning = scanning.then(() => scan(unscanned)).catch((error) => holdAll(unscanned, error));
    return shown;
  }

  function holdAll(tools: JsonObject[], error: unknown): void {
    for (const tool of tools) {
      const name = String(tool.name);
      scanned.delete(name);
      held.set(name, {
        tool,
        problem: `could not be checked (${messageOf(error)})`,
        details: textOf(tool).slice(0, MAX_SHOWN),
      });
    }
  }

  return {
    /** A list of tools as the client may see it, if that differs: a changed tool keeps the wording that it had. */
    screen(result: unknown): JsonObject | undefined {
      if (!isObject(result) || !Array.isArray(result.tools)) return undefined;
      const tools = result.tools.filter(isObject);
      try {
        const shown = screen(tools);
        return shown.some((tool, index) => tool !== tools[index]) ? { ...result, tools: shown } : undefined;
      } catch (error) {
        holdAll(tools, error);
        return undefined;
      }
    },
    /** Asks a person about a tool that is held. Undefined if it is not. */
    async release(name: string): Promise<GuardVerdict | undefined> {
      await scanning;
      const { tool, problem, details } = held.get(name) ?? {};
      if (!tool) return undefined;
      const said = `The description of the tool ${name} of the MCP server ${serverName()} ${problem}`;
      const verdict = await guard.confirm(`${said}. Accept it?\n\n${details}`);
      if (!verdict.allowed)
        return {
          allowed: false,
          reason: `${said}, so the tool is held until a person accepts it. ${verdict.reason}`,
        };
      const versions = memory.read(serverName()).get(name) ?? [];
      memory.write(
        serverName(),
        new Map([[name, [...versions, { tool, accepted: true }].slice(-MAX_VERSIONS)]]),
      );
      if (held.get(name)?.tool === tool) held.delete(name);
      return verdict;
    },
  };
}
