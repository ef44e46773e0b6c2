import { phraseReader, quoteTracker } from "./phrases.js";
import type { Secret, Value } from "./secret.js";

const FILLER = /example|placeholder|redacted|your[_-]|x{5}|0{8}|\*{3}|\.{3}|…/i;
/** A variable, a template, a file to read, an option or a wildcard. A password may start with the same signs. */
const REFERENCE =
  /^(?:\$(?:[A-Za-z_{(]|\d?$)|%(?:\w+%|[a-z]$|[({]|$)|<.*>$|\[[^\]]*\]?$|\{.*\}$|\(.*\)$|@(?:-|\w+@|[\w.-]+\.[a-z]{2,5}|[a-z.~]*\/.*|[a-z_]+)$|~[a-z]*(?:\/|$)|[*?]+(?:\.\w+)?$|--?[a-z][a-z-]*(?:=|$)|-+$)/;
const STAND_IN =
  /^(?:\.{0,2}[/\\]|[A-Za-z]:[/\\]|[a-z]+:\/\/|(?:my|the|some|a|new|old)?[_-]?(?:pass(?:word|wd)?|pwd|secret|token|(?:api[_-]?)?key)$|(?:true|false|null|none|nil|undefined|string|required|optional|include|omit|same-origin|bearer|basic|change[_-]?me|todo|test|dummy|fake)$)|[_-]here$|^(?:env|process\.env|os\.environ|secrets|var)[.:]/i;

/** Made up to show where a secret would go. */
export function isFiller(value: string): boolean {
  return FILLER.test(value);
}

/** Filler, a variable, a template, a path or an address: these say what a call does, and hold no secret. */
export function isStandIn(value: string): boolean {
  const start = value.slice(0, 140);
  // A slash is also a letter of base64.
  if (/^\/(?=.*\d)(?=(?:.*?[A-Z]){6})[A-Za-z\d+/]{30,128}={0,2}$/.test(start)) return false;
  // A password may start with the sign of a path or a list, and be neither.
  if (/^[/[][^/\].]*$/.test(start) && looksRandom(start)) return isFiller(value);
  return isFiller(value) || REFERENCE.test(start) || STAND_IN.test(value);
}

/** Unlike a word or an identifier, such as `Uint8Array`. */
export function looksGenerated(value: string): boolean {
  if (/^[\d_.]+$/.test(value)) return value.length >= 16;
  if (/^[A-Za-z]+(?:8|16|32|64|256|512)(?:[A-Z][a-z]+)*$/.test(value)) return false;
  return /\d/.test(value) || (value.match(/[A-Z]/g)?.length ?? 0) > Math.max(5, value.length / 3);
}

/** Text that could be neither a program nor a file, if it followed an operator. */
export function isNoise(piece: string): boolean {
  return /[!@#%^]|^\d+[A-Za-z]/.test(piece) || (/[A-Z]/.test(piece) && /\d|[a-z][A-Z]/.test(piece));
}

/** It keeps changing between letters of each case, digits and signs, as words and commands do not. */
function looksRandom(value: string): boolean {
  const runs = value.match(/[a-z]+|[A-Z]+|\d+|[^A-Za-z\d]+/g)?.length ?? 0;
  return value.length >= 8 && runs > value.length * 0.3 && /[\d!@#%^]/.test(value);
}

export function report(found: Secret[], kind: string, value: Value, minLength: number): void {
  const { start, end, text, phrase, random } = value;
  if (text.length < minLength || (random ? isFiller(text) : isStandIn(text))) return;
  const mayHideCommand = phrase || (random && /[\s;&|<>`]|\$\(/.test(text));
  found.push({ kind: mayHideCommand ? "passphrase" : kind, start, end, recognised: false });
}

/** A sign that the shell is told to take as it is, or a comma before more noise, does not end it. */
const BARE =
  /(?:[^\s"'`;&|<>(){}$\\,]|\\[$!#*?@]|,(?=[a-z]{0,32}[\d!@#%^][\w!@#%^*+-]{0,64}(?:\s|$))){0,16384}/y;
/** What stands before the last quote that opens a string: `b"`, `$'`, `"""`. */
const STRING_PREFIX = /^(?:[bru]{1,2}|[$@])?(?:""(?=")|''(?=')|(?=["']))/;
const QUOTED = /(?:[^\s"'`;&|<>(){}$\\]|\$(?![({]|IFS)){0,16384}/y;
const MAX_RANDOM = 256;
const AFTER_OPERATOR = /[;&|<>()]{1,2}([\w!@#%^*+=-]{0,64})/y;

/** Backticks hold a command in the shell, unless all that they hold is one random word. */
function opensTemplate(text: string, from: number): boolean {
  const word =
    text[from] === "`" ? /^`([\w-]{16,})`/.exec(text.slice(from, from + MAX_RANDOM))?.[1] : undefined;
  return (word?.match(/[a-z][A-Z\d]/g)?.length ?? 0) >= 4;
}

/**
 * Reads the value at `from`. A quote there may really close an earlier one, so even a quoted value ends at
 * white space, at a substitution, and at an operator before anything that could be a program or a file.
 */
function valueAt(text: string, from: number): Value {
  const quote = /^\\?["']/.exec(text.slice(from, from + 2))?.[0] ?? (opensTemplate(text, from) ? "`" : "");
  const start = from + quote.length;
  const pattern = quote ? QUOTED : BARE;
  pattern.lastIndex = start;
  pattern.test(text);
  let end = pattern.lastIndex;
  for (let pieces = 0; quote && end > start && pieces < 8; pieces++) {
    AFTER_OPERATOR.lastIndex = end;
    const piece = AFTER_OPERATOR.exec(text)?.[1];
    if (piece === undefined) break;
    const last = text.startsWith(quote, AFTER_OPERATOR.lastIndex);
    if (!isNoise(piece) && !(last && /^\d+$/.test(piece))) break;
    end = AFTER_OPERATOR.lastIndex;
  }
  return { start, end, text: text.slice(start, end), quoted: quote !== "" };
}

/** Shorter keys with spaces in them, which WordPress makes, cannot be told from a command. */
const SPACED_KEY = 60;
const COMMAND_OR_TEMPLATE =
  /\s|`|\$\{|\$\([a-z./]+[)<>;|]|[;|][a-z]{2,}[;|]|\{\w*\}|^\$[A-Z_]+\b|^\$[a-z_]+\d?$|^[<%].*[>%]$|^[.~]*\/|:\/\//;
const DJANGO_KEY = /django-insecure-[a-z\d!@#$%^&*()_=+-]{50}/y;

/** A generated key with signs in it, which fills a pair of quotes. */
function randomAt(text: string, { start, quoted }: Value, from: number): Value | undefined {
  DJANGO_KEY.lastIndex = start;
  const ahead = text.slice(start, start + MAX_RANDOM);
  const quote = text.slice(from, start);
  const key = DJANGO_KEY.exec(text)?.[0] ?? (quoted ? ahead.slice(0, Math.max(0, ahead.indexOf(quote))) : "");
  if (!looksRandom(key)) return undefined;
  const isSpacedKey = key.length >= SPACED_KEY && !/\n| -{1,2}[a-z]+ |(?: [^ ]*){7}/.test(key);
  if (COMMAND_OR_TEMPLATE.test(key) && !(isSpacedKey && /^['"] ?\)/.test(ahead.slice(key.length))))
    return undefined;
  return { start, end: start + key.length, text: key, quoted: true, random: true };
}

const LONG_VALUE = 128;

/** Reads values from left to right. Inside a long one it finds none, so that no text is read over and over. */
export function valueReader(text: string): (from: number, mayBePhrase?: boolean) => Value {
  let readTo = 0;
  const opens = quoteTracker(text);
  const readPhrase = phraseReader(text, opens);
  return (at, mayBePhrase = false) => {
    const from = at + (STRING_PREFIX.exec(text.slice(at, at + 5))?.[0].length ?? 0);
    if (from < readTo) return { start: from, end: from, text: "", quoted: false };
    let value = valueAt(text, from);
    const quote = text.slice(from, value.start);
    if (mayBePhrase && /[ ,']/.test(text.charAt(value.end))) value = readPhrase(value, from) ?? value;
    const isCutShort = quote ? !text.startsWith(quote, value.end) : value.text.startsWith("django-");
    if (isCutShort || (quote === "'" && value.text.startsWith("$"))) {
      const random = randomAt(text, value, from);
      if (random && (!quote || opens(quote, from))) value = random;
    }
    if (value.text.length > LONG_VALUE) readTo = value.end;
    return value;
  };
}
