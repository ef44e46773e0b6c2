import type { Effect } from "../effect.js";
import { findSecrets } from "./find.js";
import { findKnown, isDistinctive, type KnownSecrets, MAX_KNOWN } from "./known.js";
import { isSecretField, mapTexts, redactDeep } from "./redact.js";

const NONE: KnownSecrets = [];
const MAX_CHARACTERS = 2_000_000;

/** Adds the secret values of a JSON value, reading about `room` characters of it. */
function collect(source: unknown, values: Set<string>, room: number): void {
  let left = room;
  mapTexts(source, (text, key) => {
    if (left <= 0) return text;
    const read = text.slice(0, left);
    left -= read.length + 1;
    if (isSecretField(key, read)) values.add(read).add(read.replace(/^(?:bearer|basic|token) /i, ""));
    for (const { start, end } of findSecrets(read)) values.add(read.slice(start, end));
    return text;
  });
}

const quoted = (word: string) => (/[\s;&|<>(){}]/.test(word) && !word.includes("'") ? `'${word}'` : word);

/** A call's reasons, its offer of a grant and its record all need them. Its effects are made anew each time. */
const found = new WeakMap<readonly Effect[], { input: unknown; secrets: KnownSecrets }>();

/**
 * The secrets of a call, to remove from all that is derived from it. Its effects add those that show only
 * once variables are expanded and scripts are read.
 */
export function secretsOf(
  input: unknown,
  effects: readonly Effect[] = [],
  room = MAX_CHARACTERS,
): KnownSecrets {
  if (effects.length === 0) return search(input, effects, room);
  const earlier = found.get(effects);
  if (earlier && earlier.input === input) return earlier.secrets;
  const secrets = search(input, effects, room);
  found.set(effects, { input, secrets });
  return secrets;
}

function search(input: unknown, effects: readonly Effect[], room: number): KnownSecrets {
  const values = new Set<string>();
  collect(input, values, room);
  const commands = effects.flatMap((effect) =>
    effect.kind === "exec" ? effect.argv.map(quoted).join(" ") : [],
  );
  if (commands.length > 0) collect(commands, values, room);
  if (values.size === 0) return NONE;

  const known = [...values].filter((value) => value.length >= 3).slice(0, MAX_KNOWN);
  if (known.every(isDistinctive)) return known;
  // A password such as `postgres` may also name the call's program or target, which its approver must see.
  let shown = "";
  mapTexts(redactDeep([input, commands]), (text) => {
    shown += `${text}\n`;
    return text;
  });
  return known.filter((value) => isDistinctive(value) || findKnown(shown, [value]).length === 0);
}
