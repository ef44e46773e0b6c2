import { blurred, listOf, type Value } from "../scope.js";
import { decodedFrom, derivedFrom, isKnown, NUMBER, UNKNOWN, withoutMarks } from "../text.js";
import { calculate } from "./arithmetic.js";
import { expandBraces } from "./braces.js";
import { Fields, separatorsOf } from "./fields.js";
import { stopFollowing } from "./flow.js";
import { type Frame, inputOf } from "./frame.js";
import { runScript } from "./interpreter.js";
import { GAP, shuffled, withoutGaps } from "./lists.js";
import { ERREXIT } from "./options.js";
import { oneOf } from "./output.js";
import { expandParameter, lookUp } from "./parameters.js";
import { outputOfSubshell } from "./subshell.js";
import { expansionsIn, type ParsedScript, type SyntaxNode, type Word, type WordPart } from "./syntax.js";

const WINDOWS_PATH = /^(?:[A-Za-z]:\\|%\w+%\\)/;
const LONG_SUBSTITUTION = 16 * 1024;
const SEARCH = /[(`|;&]\s{0,9}(?:[ef]?grep|rg|find|fd|ls|head|tail)\s/;
const WHOLE_FILE = /^(?:\$\(|`) {0,9}(?:cat |<)[^|;&]*$/;
const MAX_ONE_WORD = 4096;
const TILDE = /^(\w+=)?~([\w.+-]*)(?=[/:\\]|$)/;

/** Where a part stands: in a word, in double quotes, or in the unquoted operand of `${name:-operand}`. */
type Place = "word" | "quotes" | "operand";

/** The fields of the words, with their gaps. */
export function expandWords(frame: Frame, words: readonly Word[]): string[] {
  const fields: string[] = [];
  for (const word of words) expandInto(fields, frame, word, false);
  return fields;
}

/** Adds the word's fields to `list`. With `verbatim`, Windows backslashes and `$variables` are kept. */
export function expandInto(list: string[], frame: Frame, word: Word, verbatim: boolean): void {
  const keep = verbatim || (word.text.includes("\\") && WINDOWS_PATH.test(word.text));
  const { parts } = word;
  if (!parts) {
    list.push(withTilde(frame, word.text, keep ? word.text : word.value));
    return;
  }
  const hasBraces = !keep && parts.some((part) => part.type === "BraceExpansion");
  const { trace } = frame.machine;
  const inner = hasBraces ? { ...frame, ownsSpans: false } : frame;
  for (const each of hasBraces ? expandBraces(word, (characters) => trace.spend(characters)) : [word]) {
    if (hasBraces && !isKnown(each.text)) list.push(GAP);
    const [fields, start] = [new Fields(list, each.text), list.length];
    addWord(fields, inner, each, "word", keep);
    fields.endWord(start);
  }
}

const partsOf = (word: Word): readonly WordPart[] =>
  word.parts ?? [{ ...word, type: "Literal", text: word.text, value: word.value }];

function addWord(fields: Fields, frame: Frame, word: Word, place: Place, verbatim: boolean): void {
  for (const [index, part] of partsOf(word).entries()) {
    const hasTilde = index === 0 && place !== "quotes" && part.type === "Literal" && TILDE.test(part.text);
    if (hasTilde) fields.append(withTilde(frame, part.text, verbatim ? part.text : part.value));
    else addPart(fields, frame, part, place, verbatim);
  }
}

function addPart(fields: Fields, frame: Frame, part: WordPart, place: Place, verbatim: boolean): void {
  if (part.type === "Literal") {
    if (place !== "operand") fields.append(verbatim && place === "word" ? part.text : part.value);
    else fields.appendSplit(part.value, part.text.includes("\\") ? UNKNOWN : separatorsOf(frame));
  } else if (part.type === "AnsiCQuoted" && place === "operand" && /\s/.test(part.value)) {
    // Whether this is split hangs on the quotes round a substitution that it may stand in.
    fields.appendSplit(withoutMarks(part.value), UNKNOWN);
  } else if (part.type === "DoubleQuoted" || part.type === "LocaleString") {
    if (part.parts.length === 0) fields.append("");
    for (const child of part.parts) addPart(fields, frame, child, "quotes", verbatim);
  } else {
    const value = unlessNothingIsFound(frame, fields, part, expandPart(frame, part, verbatim));
    if (isWord(value)) {
      if (place === "quotes" && value.text === "") fields.append("");
      addWord(fields, frame, value, place === "quotes" ? place : "operand", verbatim);
    } else if (place === "quotes") {
      fields.appendEach(isStarred(part) ? [joined(frame, part, value)] : listOf(value), (item) =>
        fields.append(item),
      );
    } else if (part.type.endsWith("Expansion")) {
      const separators = separatorsOf(frame);
      frame.machine.trace.spendSquare(separators.length, 128 + listOf(value).length * 128);
      // With separators other than blanks, how bash splits a list depends on its version.
      const mayJoin = typeof value !== "string" && value.length > 1 && !/^[ \t\n]+$/.test(separators);
      fields.appendEach(mayJoin ? shuffled(value) : listOf(value), (item) =>
        fields.appendSplit(item, separators),
      );
      if (part.type === "CommandExpansion") fields.noteListing(String(value));
    } else if (part.type.endsWith("Glob")) fields.appendUnquoted(String(value));
    else fields.append(String(value));
  }
}

/** A search may print nothing, which leaves the rest of a word such as `"./$(find build)"` on its own. */
function unlessNothingIsFound(
  frame: Frame,
  { typed }: Fields,
  part: WordPart,
  value: Value | Word,
): Value | Word {
  if (part.type !== "CommandExpansion" || typed === part.text) return value;
  const isAlone = typed === `"${part.text}"`;
  if (isAlone || typeof value !== "string" || value === UNKNOWN || !SEARCH.test(part.text)) return value;
  return frame.machine.scope.choices.pickValue([value, ""], () => blurred([value]));
}

const isWord = (value: Value | Word): value is Word => typeof value === "object" && "type" in value;

const isStarred = (part: WordPart): boolean =>
  part.text === "$*" ||
  (part.type === "ParameterExpansion" && (part.parameter === "*" || part.index?.text === "*"));

/** A list as one text. Where an item stands for several, so does the text. */
function joined(frame: Frame, part: WordPart, value: Value): string {
  if (typeof value === "string") return value;
  if (value[0] === GAP && !isKnown(value[1]?.charAt(0) ?? "")) return blurred([withoutGaps(value)]);
  const hasOperation = part.type === "ParameterExpansion" && part.operation !== undefined;
  if (hasOperation && !isStarred(part) && value.length > 1 && !separatorsOf(frame).startsWith(" "))
    return blurred([withoutGaps(value)]);
  return withoutGaps(value).join(isStarred(part) ? separatorsOf(frame).charAt(0) : " ");
}

/** Expands with no splitting into fields, as in an assignment. */
export function expandText(frame: Frame, word: Word): string {
  const text = word.parts ? joinParts(frame, word.parts) : word.value;
  if (word.text[0] === "~") return withTilde(frame, word.text, text);
  return !word.parts && word.text.includes(":~/")
    ? text.replaceAll(":~/", () => `:${frame.machine.home}/`)
    : text;
}

export function joinParts(frame: Frame, parts: readonly WordPart[], quoted = false): string {
  const textOf = (part: WordPart): string => {
    const value = expandPart(frame, part, false);
    if (!isWord(value)) return joined(frame, part, value);
    return quoted ? joinParts(frame, partsOf(value), true) : expandText(frame, value);
  };
  return parts.map(textOf).join("");
}

/** A word as a pattern in which what was quoted matches only itself. Undefined if it is not one that we can match. */
export function expandPattern(frame: Frame, word: Word): string | undefined {
  let isFollowed = word.text[0] !== "~";
  const pieces = partsOf(word).map((part) => {
    const text = joinParts(frame, [part]);
    if (part.type === "Literal" && !part.text.includes("\\")) isFollowed &&= !/[[(]/.test(text);
    else if (part.type === "Literal" || part.type.endsWith("Quoted")) return text.replace(/[*?[]/g, "[$&]");
    else if (part.type === "Glob") isFollowed &&= /^(?:[*?]|\[[!^]?[\w./-]+\])$/.test(part.text);
    else
      isFollowed &&=
        part.type !== "ExtendedGlob" &&
        !/[\\[(]/.test(text) &&
        !(/["']/.test(part.text) && /[*?]/.test(text));
    return text;
  });
  const pattern = pieces.join("");
  return isFollowed && isKnown(pattern) ? pattern : undefined;
}

/** A word comes back when the part is to be replaced by its operand. */
function expandPart(frame: Frame, part: WordPart, verbatim: boolean): Value | Word {
  const { scope, trace, files } = frame.machine;
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
      return part.value;
    case "AnsiCQuoted":
      return part.text.includes("\\")
        ? decodedFrom(part.text, part.value.split("\0", 1)[0] ?? "")
        : part.value;
    case "DoubleQuoted":
    case "LocaleString":
      return joinParts(frame, part.parts, true);
    case "SimpleExpansion": {
      const name = part.text.slice(1);
      return verbatim && !scope.sometimes(name) ? part.text : lookUp(frame, name);
    }
    case "ParameterExpansion":
      return trace.nested(() => expandParameter(frame, part));
    case "CommandExpansion": {
      // `${ command; }` runs in this very shell.
      if (part.text.startsWith("${")) stopFollowing(frame, "everything");
      const firstEffect = trace.effects.length;
      const output = commandOutput(frame, part.script);
      const isList = output === UNKNOWN && WHOLE_FILE.test(part.text) && readsList(frame, firstEffect);
      return isList ? `${UNKNOWN} ${UNKNOWN}` : output;
    }
    case "ProcessSubstitution": {
      const input = part.operator === ">" ? inputOf(derivedFrom(frame.input.text ?? "")) : frame.input;
      return files.temporary(oneOf(substitute({ ...frame, input }, part.script)));
    }
    case "ArithmeticExpansion": {
      const expanded = part.expression ? runExpansions(frame, part.expression) : "";
      const value = calculate(frame, `${part.text.slice(1)} ${expanded}`, true);
      return value === UNKNOWN ? NUMBER : value;
    }
    case "ExtendedGlob":
      runExpansions(frame, part);
      return "*";
    default:
      return /[$`]/.test(part.text) ? derivedFrom(runExpansions(frame, part)) : part.text;
  }
}

/** Whether the disk shows several words in a file that was just read. Only the first joins the text before it. */
function readsList({ machine: { trace, files } }: Frame, firstEffect: number): boolean {
  return trace.effects.slice(firstEffect).some((effect) => {
    if (effect.kind !== "read" || files.disk?.kind(effect.path.path) !== "file") return false;
    return /\s/.test(files.disk.text(effect.path.path, MAX_ONE_WORD)?.trimEnd() ?? " ");
  });
}

function commandOutput(frame: Frame, script: ParsedScript | undefined): string {
  const texts = substitute(frame, script);
  const text = frame.machine.scope.choices.pickValue(texts, () => blurred(texts)).replaceAll("\0", "");
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

/** Each text that the script may print. */
export function substitute(frame: Frame, script: ParsedScript | undefined): string[] {
  const { trace } = frame.machine;
  const { span } = trace;
  // The parser goes over a substitution's text again at each level, which only a long one makes slow.
  const length = script ? script.end - script.pos : 0;
  trace.spend(length > LONG_SUBSTITUTION ? 4 * length : length);
  const outputs = trace.nested(() =>
    outputOfSubshell({ ...frame, concurrent: false }, (inner) => {
      const { scope } = inner.machine;
      // Whether `set -e` holds in here depends on the shell and its options.
      if (scope.sometimes(ERREXIT)) scope.setAlternatives(ERREXIT, ["", undefined]);
      return runScript(inner, script);
    }),
  );
  trace.span = span;
  return outputs;
}

/** For syntax whose own value is not followed, such as a test. Returns what its expansions gave. */
export function runExpansions(frame: Frame, node: SyntaxNode): string {
  const textOf = (found: ReturnType<typeof expansionsIn>[number]) =>
    found.type === "Script" ? substitute(frame, found).join(" ") : joinParts(frame, [found]);
  return frame.machine.trace.nested(() => expansionsIn(node).map(textOf).join(" "));
}

function withTilde({ machine }: Frame, typed: string, value: string): string {
  const [whole, name = "", user] = (typed.includes("~") && TILDE.exec(typed)) || [];
  if (whole === undefined || user === undefined) return value;
  const rest = value.slice(whole.length);
  if (user === "" || user === machine.variable("USER")) return name + machine.home + rest;
  if (user === "+" || user === "-") return name + machine.variable(user === "+" ? "PWD" : "OLDPWD") + rest;
  if (/^[+-]?\d+$/.test(user)) return name + UNKNOWN + rest;
  return name + (user === "root" ? "/root" : `/home/${user}`) + rest;
}
