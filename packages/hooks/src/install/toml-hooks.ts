import { isDeepStrictEqual } from "node:util";
import type { Fields } from "@clawsentry/ahp/wire";
import { isObject } from "@clawsentry/common";
import { parse } from "smol-toml";
import { hookCommand, isOurCommand, roleOf } from "./command.js";
import { type Format, HOOK_TIMEOUT_S } from "./format.js";

/** A table that may be ours, with the line break that was put before it. */
const OUR_TABLE =
  /(?:\r?\n)?^[ \t]*\[\[hooks\]\][ \t]*\r?\n(?=(?:[ \t]*\w.*\r?\n)*?.*clawsentry)(?:[ \t]*\w+[ \t]*=.*(?:\r?\n|$))+/gm;
const EMPTY_LIST = /^hooks[ \t]*=[ \t]*\[\s*\]/m;
const SET_ASIDE = "# set aside by ClawSentry: ";

function read(text: string): { own: Fields[]; rest: Fields } {
  const { hooks = [], ...settings } = parse(text);
  if (!Array.isArray(hooks)) throw new Error('its "hooks" is not a list');
  const isOurs = (hook: unknown): hook is Fields => isObject(hook) && isOurCommand(hook.command);
  const all: unknown[] = hooks;
  return { own: all.filter(isOurs), rest: { ...settings, hooks: all.filter((hook) => !isOurs(hook)) } };
}

/** Text is edited by lines to keep its comments, so the result is parsed to prove that nothing else moved. */
function checked(before: string, after: string, entries: number): string {
  const { rest } = read(before);
  try {
    const result = read(after);
    if (result.own.length === entries && isDeepStrictEqual(result.rest, rest)) return after;
  } catch {}
  throw new Error("its hooks must be written as [[hooks]] tables");
}

const stripped = (text: string) =>
  text.replace(OUR_TABLE, (table) => (read(table).own.length > 0 ? "" : table));

/** A TOML file with one `[[hooks]]` table for each event, the first of which judges tool calls. */
export function tomlHooks(client: string, events: readonly string[]): Format {
  return {
    add(text = "", launch, file) {
      const wanted = events.map((event) => ({
        event,
        command: hookCommand(launch, client, file, roleOf(event, events)),
        timeout: HOOK_TIMEOUT_S,
      }));
      if (JSON.stringify(read(text).own) === JSON.stringify(wanted)) return text;
      const tables = wanted.map((hook) => {
        const lines = Object.entries(hook).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
        return `\n[[hooks]]\n${lines.join("")}`.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
      });
      // TOML lets no table be added to a list that is written inline, even an empty one.
      const rest = stripped(text).replace(EMPTY_LIST, (list) => SET_ASIDE + list.replace(/\s+/g, " "));
      return checked(text, rest + tables.join(""), events.length);
    },

    remove(text) {
      if (read(text).own.length === 0) return text;
      const rest = checked(text, stripped(text), 0);
      if (rest.trim() === "") return undefined;
      return "hooks" in parse(rest) ? rest : rest.replace(SET_ASIDE, "");
    },

    find(text) {
      const entry = read(text).own.find(({ event }) => event === events[0]);
      return entry && { command: String(entry.command), entry };
    },
  };
}
