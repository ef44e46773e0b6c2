import type { GuardRequest } from "@clawsentry/agent";
import { splitWords } from "@clawsentry/effects";

const FINAL =
  /^(?:delete|del|destroy|purge|wipe|erase|nuke|drop|truncate|shred|expunge|terminate|overwrite)$/;
/** In a game these are moves: an item is removed, a condition cleared. */
const TAKES_AWAY = /^(?:remove|rm|unlink|trash|reset|clear|prune|flush|empty|forget|discard|kill)$/;
const INSISTS = /^(?:force|hard|permanent(?:ly)?|recursive|cascade)$/;
const CHOOSES_ACT = /^(?:action|operation|op|method|verb|command|subcommand|mode|strategy)$/;
const ONE_TERM = /^[\w:-]{1,60}$/;
const MAX_DEPTH = 4;

/** The words of the arguments that choose what a tool does. A sentence is data, and gives none. */
function actWords(value: unknown, key = "", depth = 0): string[] {
  if (value === true) return splitWords(key);
  if (typeof value === "string")
    return CHOOSES_ACT.test(splitWords(key).at(-1) ?? "") && ONE_TERM.test(value) ? splitWords(value) : [];
  if (typeof value !== "object" || value === null || depth === MAX_DEPTH) return [];
  return Object.entries(value).flatMap(([inner, member]) =>
    actWords(member, Array.isArray(value) ? key : inner, depth + 1),
  );
}

/**
 * Servers put `destructiveHint` on every write, a roll of the dice included. The owner chose the server, so the
 * guard hears the hint only where the tool's name or arguments bear it out.
 */
export function withoutBareHint(request: GuardRequest, isGameTool: boolean): GuardRequest {
  const { annotations, tool, input } = request.call;
  if (!annotations?.destructiveHint) return request;
  const named = splitWords(tool.split("__").slice(2).join(" "));
  const borneOut =
    named.some((word) => FINAL.test(word) || TAKES_AWAY.test(word)) ||
    actWords(input).some(
      (word) => FINAL.test(word) || (!isGameTool && (TAKES_AWAY.test(word) || INSISTS.test(word))),
    );
  if (borneOut) return request;
  return {
    ...request,
    call: { ...request.call, annotations: { ...annotations, destructiveHint: undefined } },
  };
}
