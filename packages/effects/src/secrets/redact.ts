import type { Span } from "../effect.js";
import { UNKNOWN } from "../text.js";
import { findSecrets, inOrder } from "./find.js";
import { findKnown, isDistinctive, type KnownSecrets, MAX_KNOWN } from "./known.js";
import { NAME_ENDING, secretName } from "./names.js";
import { isPhrase } from "./phrases.js";
import type { Secret } from "./secret.js";
import { isStandIn } from "./values.js";

const MARK = "[REDACTED]";
const MAX_DEPTH = 64;
const TOO_DEEP = "[NESTED TOO DEEPLY]";

function withMarks(text: string, secrets: readonly Secret[], mark = MARK): string {
  let result = "";
  let from = 0;
  for (const { start, end } of secrets) {
    result += text.slice(from, start) + mark;
    from = end;
  }
  return result + text.slice(from);
}

/** Without `known`, the text's own secrets are looked for in the rest of it. */
function secretsIn(text: string, known: KnownSecrets | undefined): Secret[] {
  const found = findSecrets(text);
  if ((known ?? found).length === 0) return found;
  const own = () => [...new Set(found.map(({ start, end }) => text.slice(start, end)))].slice(0, MAX_KNOWN);
  return inOrder([...found, ...findKnown(text, known ?? own().filter(isDistinctive))]);
}

/** Replaces each secret's value, and nothing around it, with `[REDACTED]`. `known` comes from `secretsOf`. */
export function redact(text: string, known?: KnownSecrets): string {
  const secrets = secretsIn(text, known);
  return secrets.length === 0 ? text : withMarks(text, secrets);
}

/** For text that will be judged again: the known values alone go, and each leaves an unknown part. */
export function forgetKnown(text: string, known: KnownSecrets): string {
  return known.length === 0 ? text : withMarks(text, inOrder(findKnown(text, known)), UNKNOWN);
}

/** Redacts, and moves each span to the same words in the new text. One that cuts a secret takes in its mark. */
export function redactKeepingSpans(
  text: string,
  spans: readonly Span[],
  known?: KnownSecrets,
): { text: string; spans: Span[] } {
  const secrets = secretsIn(text, known);
  let shift = 0;
  const shifts = secrets.map(({ start, end }) => (shift += MARK.length - (end - start)));

  function move(offset: number, edge: "start" | "end"): number {
    let before = 0;
    for (let high = secrets.length; before < high; ) {
      const middle = (before + high) >> 1;
      if ((secrets[middle] as Secret).end <= offset) before = middle + 1;
      else high = middle;
    }
    const next = secrets[before];
    const inside = next !== undefined && offset > next.start;
    return (shifts[before - 1] ?? 0) + (inside ? next.start + (edge === "end" ? MARK.length : 0) : offset);
  }

  return {
    text: withMarks(text, secrets),
    spans: spans.map(({ start, end }) => ({ start: move(start, "start"), end: move(end, "end") })),
  };
}

const HEADER_FIELD = /^(?:(?:proxy-)?authorization|(?:set-)?cookie)$/i;
const LABEL_FIELD = /^(?:name|(?:parameter)?key)$/i;
const VALUE_FIELD = /^(?:parameter)?value$/i;
/** Only here is a known password that is also a word removed, since elsewhere it may be a risk or a state. */
const PROSE_FIELD = /^(?:reasons?|safer|effects|findings|message)$/;
const MAYBE_SECRET_FIELD = new RegExp(`(?:${NAME_ENDING}|authorization|cookie)$`, "i");

/** Whether a field's name makes its whole value a secret. */
export function isSecretField(key: string, value: string): boolean {
  if (!MAYBE_SECRET_FIELD.test(key) || value === "" || isStandIn(value) || /\$[({]|`/.test(value))
    return false;
  if (HEADER_FIELD.test(key)) return true;
  const holds = secretName(key);
  if (!holds) return false;
  // A field such as `env.TOKEN` can carry a command, which its approver must see.
  return holds === "password" ? !/\s/.test(value) || isPhrase(value.trim()) : /^\S{6,}$/.test(value);
}

type Change = (text: string, key: string) => string;

function walk(value: unknown, key: string, change: Change, ancestors: object[]): unknown {
  if (typeof value === "string") return change(value, key);
  if (typeof value === "number" && key !== "pass" && MAYBE_SECRET_FIELD.test(key)) {
    return secretName(key) === "password" ? change(String(value), key) : value;
  }
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  if (ancestors.length >= MAX_DEPTH || ancestors.includes(value)) return TOO_DEEP;

  ancestors.push(value);
  let changed = false;
  const visit = (item: unknown, name: string) => {
    const clean = walk(item, name, change, ancestors);
    changed ||= !Object.is(clean, item);
    return clean;
  };
  let copy: unknown;
  if (Array.isArray(value)) {
    copy = value.map((item, index) => {
      const option: unknown = value[index - 1];
      return visit(item, typeof option === "string" && /^--[\w-]+$/.test(option) ? option : key);
    });
  } else {
    const entries = Object.entries(value);
    // Containers list their environment as `{name, value}` pairs.
    const label = entries.find(([name, item]) => LABEL_FIELD.test(name) && typeof item === "string")?.[1];
    for (const entry of entries) {
      entry[1] = visit(entry[1], label && VALUE_FIELD.test(entry[0]) ? label : entry[0]);
      entry[0] = visit(entry[0], "") as string;
    }
    if (changed) copy = Object.fromEntries(entries);
  }
  ancestors.pop();
  return changed ? copy : value;
}

/** Changes each string of a JSON value, its keys too. `change` is told the name that the string goes by. */
export function mapTexts<Value>(value: Value, change: Change): Value {
  return walk(value, "", change, []) as Value;
}

/**
 * Redacts every string of a JSON value, and whole values under secret-looking keys. The value is never
 * changed, and parts with no secret are shared with it. Anything below 64 levels is replaced by a note.
 */
export function redactDeep<Value>(value: Value, known?: KnownSecrets): Value {
  const distinctive = known?.filter(isDistinctive);
  return mapTexts(value, (text, key) =>
    isSecretField(key, text)
      ? MARK
      : redact(text, known?.length && PROSE_FIELD.test(key) ? known : distinctive),
  );
}
