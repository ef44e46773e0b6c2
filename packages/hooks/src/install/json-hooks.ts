import { isDeepStrictEqual } from "node:util";
import type { Fields } from "@clawsentry/ahp/wire";
import { isObject, listOrEmpty } from "@clawsentry/common";
import { hookCommand, isOurCommand, roleOf } from "./command.js";
import type { Format, Launch } from "./format.js";
import { type JsonPath, JsonText } from "./json-edit.js";

export interface JsonHooks {
  client: string;
  /** The one that judges tool calls comes first. */
  events: readonly string[];
  /** One element of an event's list. */
  entry(command: string, event: string, judgesCalls: boolean): Fields;
  /** Members that the file must have, such as its version. */
  required?: Fields;
  comments?: boolean;
}

const commandOf = (entry: unknown) => (isObject(entry) ? (entry.command ?? entry.bash) : undefined);

function hooksOf({ value }: JsonText): Fields {
  if (!isObject(value)) throw new Error("it holds no JSON object");
  if (value.hooks !== undefined && !isObject(value.hooks)) throw new Error('its "hooks" is not an object');
  return value.hooks ?? {};
}

/** Our entries under one event. One that shares a group with the user's own hooks is named by itself. */
function ours(json: JsonText, event: string) {
  return listOrEmpty(hooksOf(json)[event]).flatMap((entry, index) => {
    const members = isObject(entry) && "hooks" in entry ? listOrEmpty(entry.hooks) : [entry];
    return members.flatMap((member, position) => {
      const command = commandOf(member);
      const path: JsonPath = ["hooks", event, index, ...(members.length > 1 ? ["hooks", position] : [])];
      return isOurCommand(command) ? [{ command, entry: entry as Fields, path }] : [];
    });
  });
}

function without(text: JsonText, event: string): JsonText {
  const [first] = ours(text, event);
  if (!first) return text;
  const json = without(text.remove(first.path), event);
  return listOrEmpty(hooksOf(json)[event]).length === 0 ? json.remove(["hooks", event]) : json;
}

/** A JSON file whose `hooks` maps each event to a list. */
export function jsonHooks({ client, events, entry, required = {}, comments }: JsonHooks): Format {
  const open = (text = "") => new JsonText(text.trim() === "" ? "{}\n" : text, comments);

  function withEntry(text: JsonText, event: string, launch: Launch, file: string): JsonText {
    const role = roleOf(event, events);
    const wanted = entry(hookCommand(launch, client, file, role), event, role === "judges calls");
    if (
      isDeepStrictEqual(
        ours(text, event).map((found) => found.entry),
        [wanted],
      )
    )
      return text;
    const json = without(text, event);
    const list = hooksOf(json)[event];
    if (list === undefined) return json.append(["hooks"], [wanted], event);
    if (!Array.isArray(list)) throw new Error(`its "hooks.${event}" is not a list`);
    return json.append(["hooks", event], wanted);
  }

  return {
    add(text, launch, file) {
      let json = open(text);
      const others = Object.keys(hooksOf(json)).filter((event) => !events.includes(event));
      for (const [key, value] of Object.entries({ ...required, hooks: {} })) {
        if (!Object.hasOwn(json.value as Fields, key)) json = json.append([], value, key);
      }
      return events.reduce(
        (each, event) => withEntry(each, event, launch, file),
        others.reduce(without, json),
      ).text;
    },

    remove(text) {
      const before = open(text);
      let json = Object.keys(hooksOf(before)).reduce(without, before);
      if (json === before) return text;
      if (Object.keys(hooksOf(json)).length === 0) json = json.remove(["hooks"]);
      return isDeepStrictEqual(json.value, required) && !json.text.includes("/") ? undefined : json.text;
    },

    find(text) {
      const [found] = ours(open(text), events[0] ?? "");
      return found && { command: found.command, entry: found.entry };
    },
  };
}
