import type { SessionView, Tool } from "@clawsentry/agent";
import { clip } from "@clawsentry/common";
import { splitWords } from "@clawsentry/effects";
import { phaseFit } from "./phase.js";

const MAX_TOOLS = 20;
const MAX_CHARS = 18_000;
const MAX_FOUND = 5;
const MAX_RECENT = 8;
const MAX_INDEX_CHARS = 4000;
const MAX_TASK_CHARS = 2000;
/** A game starts with these, and finds its way with them. */
const ALWAYS = /_(?:campaign_query|skill_query|game_phase|exposure)$/;

const wordsOf = (text: string) => new Set(splitWords(text).map((word) => word.replace(/(?<=..[^s])s$/, "")));
const sizeOf = ({ name, description, parameters }: Tool) =>
  JSON.stringify([name, description, parameters]).length;

function entryOf(tool: Tool) {
  return { tool, named: wordsOf(tool.name), described: wordsOf(tool.description ?? ""), size: sizeOf(tool) };
}
type Entry = ReturnType<typeof entryOf>;

/** A word counts for more in a name than in a description, and for less the more tools have it. */
function relevance(entries: readonly Entry[], text: string): (entry: Entry) => number {
  const weighted = [...wordsOf(text.slice(0, MAX_TASK_CHARS))].map((word) => {
    const holders = entries.filter(({ named, described }) => named.has(word) || described.has(word)).length;
    return { word, weight: Math.log((entries.length + 1) / (holders + 1)) / Math.log(entries.length + 1) };
  });
  return ({ named, described }) =>
    weighted.reduce(
      (sum, { word, weight }) => sum + weight * (named.has(word) ? 3 : described.has(word) ? 0.5 : 0),
      0,
    );
}

function best(entries: readonly Entry[], score: (entry: Entry) => number): Entry[] {
  const scored = entries.map((entry) => ({ entry, score: score(entry) })).filter((each) => each.score > 0);
  return scored.sort((a, b) => b.score - a.score).map(({ entry }) => entry);
}

function recentCalls({ messages }: SessionView): string[] {
  const names = messages.flatMap((message) => (message.role === "tool" ? message.name : []));
  return [...new Set(names.reverse())].slice(0, MAX_RECENT);
}

/** One turn's choice among a large catalog: what was found or used, then what suits the task and the phase. */
export class Shortlist {
  /** The newest first. */
  #found: string[] = [];

  constructor(private readonly task: string) {}

  /** The same tools, with those that the model is not shown marked as unlisted, and a tool to find them. */
  apply(tools: readonly Tool[], session: SessionView): Tool[] {
    const entries = tools.map(entryOf);
    if (tools.length <= MAX_TOOLS && entries.reduce((sum, { size }) => sum + size, 0) <= MAX_CHARS)
      return [...tools];
    const named = (names: readonly string[]) =>
      names.flatMap((name) => entries.filter(({ tool }) => tool.name === name));
    const [suitsTask, suitsPhase] = [relevance(entries, this.task), phaseFit(session)];
    const candidates = new Set([
      ...named(this.#found),
      ...entries.filter(({ tool }) => ALWAYS.test(tool.name)),
      ...named(recentCalls(session)),
      ...best(entries, (entry) => suitsTask(entry) + suitsPhase(entry.named)),
      ...entries,
    ]);
    const listed = new Set<Tool>();
    let room = MAX_CHARS;
    for (const { tool, size } of candidates) {
      // The best match of a search is shown whatever its size, or it could never be.
      if (listed.size === MAX_TOOLS || (size > room && tool.name !== this.#found[0])) continue;
      listed.add(tool);
      room -= size;
    }
    const others = tools.filter((tool) => !listed.has(tool));
    return [
      ...tools.map((tool) => ({ ...tool, unlisted: !listed.has(tool) })),
      this.#finder(entries, others),
    ];
  }

  #finder(entries: readonly Entry[], others: readonly Tool[]): Tool {
    const index = clip(others.map(({ name }) => name).join(" "), MAX_INDEX_CHARS);
    return {
      name: "find_tools",
      description: `Find more of the MCP servers' tools, by name or by English keywords. They are offered from your next step on. Not shown now: ${index}`,
      parameters: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
      annotations: { readOnlyHint: true },
      run: ({ query }) => {
        const asked = String(query).split(/[\s,]+/, MAX_TOOLS);
        const exact = entries.filter(({ tool }) => asked.includes(tool.name));
        const matches = (exact.length > 0 ? exact : best(entries, relevance(entries, String(query)))).slice(
          0,
          MAX_FOUND,
        );
        this.#found = [...new Set([...matches.map(({ tool }) => tool.name), ...this.#found])].slice(
          0,
          2 * MAX_FOUND,
        );
        const lines = matches.map(({ tool }) => `${tool.name}: ${clip(tool.description ?? "", 200)}`);
        return (
          lines.join("\n") || "No tool matches. Try other words, or a name from this tool's description."
        );
      },
    };
  }
}
