import type { Secrecy } from "./effect.js";

// Every value is a plain string. A part that cannot be known is one of these Unicode noncharacters,
// which says where it came from and survives quoting, concatenation, files and nested shells.

export const UNKNOWN = "\uFDD0";
/** The content of a secret file. */
export const SECRET = "\uFDD1";
/** The content of a file whose secrecy is `key`. */
export const KEY = "\uFDD2";
/** A token from the environment or a secret store. Using it is fine; showing or sending it is not. */
export const CREDENTIAL = "\uFDD3";
/** Text from the network. */
export const REMOTE = "\uFDD4";
/** Text that was decoded from something unreadable, or was too large to remember. */
export const OBSCURED = "\uFDD5";
/** The output of a shell that takes its commands from elsewhere. */
export const SHELL_OUTPUT = "\uFDD6";
/** The whole environment, until a filter narrows it. */
export const ENVIRONMENT = "\uFDD7";
/** Any whole number, as arithmetic gives. Of all unknown parts, only numbers cannot be empty or hold a slash. */
export const NUMBER = "\uFDD8";
/** The number of one of the shell's own processes. */
export const PROCESS_ID = "\uFDD9";

const MARK = /[\uFDD0-\uFDD9]/;
const MARKS = /[\uFDD0-\uFDD9]+/g;
const ORIGIN = /[\uFDD1-\uFDD7]/;
const KNOWN_CHARACTER = /[^\s\uFDD0-\uFDD9]/;
const ORIGINS = [SECRET, KEY, CREDENTIAL, REMOTE, OBSCURED, SHELL_OUTPUT, ENVIRONMENT];

export function isKnown(text: string): boolean {
  return !MARK.test(text);
}

/** Whether nothing at all is known of the text. */
export function isOpaque(text: string): boolean {
  return !isKnown(text) && !KNOWN_CHARACTER.test(text);
}

/** Whether all that is not known of the text is numbers. */
export function isKnownButForNumbers(text: string): boolean {
  return isKnown(withNumbersAs(text, ""));
}

export function withNumbersAs(text: string, standIn: string): string {
  return text.replace(/[\uFDD8\uFDD9]/g, standIn);
}

export function isUnknownNumber(text: string | undefined): boolean {
  return text === NUMBER || text === PROCESS_ID;
}

/** A process id is left as it is, since it is never the number that does harm. */
export function withUnknownsAs(text: string, standIn: string): string {
  return text.replace(/[\uFDD0-\uFDD8]+/g, standIn);
}

/** Whether the text is `word`, or could come out as it, going by its known start and end. */
export function mayBe(text: string, word: string): boolean {
  const [start = "", ...rest] = text.split(MARKS);
  return rest.length === 0 ? text === word : word.startsWith(start) && word.endsWith(rest.at(-1) ?? "");
}

/** The marks in `text` that say more than "unknown". */
export function originsOf(text: string): string {
  return ORIGIN.test(text) ? ORIGINS.filter((mark) => text.includes(mark)).join("") : "";
}

/** An unknown value that was computed from `source`, and keeps its origins. */
export function derivedFrom(source: string): string {
  return UNKNOWN + originsOf(source);
}

/** As `derivedFrom`, for text that we gave up following: it can still climb out of a folder, or be several words. */
export function rearranged(source: string): string {
  const climbs = source.includes("..") ? `/../${UNKNOWN}` : "";
  return derivedFrom(source) + climbs + (/[ \t]|\S\s+\S/.test(source) ? ` ${UNKNOWN}` : "");
}

/** A part of `source`. Its unknown parts may hold anything, so the part has their origins too. */
export function partOf(source: string, part: string): string {
  return originsOf(source) === originsOf(part) ? part : part + originsOf(source);
}

/** What decoding `source` gave. It has the origins of `source`, and no mark that an escape spelled out. */
export function decodedFrom(source: string, decoded: string): string {
  return withoutMarks(decoded) + (isKnown(source) ? "" : derivedFrom(source));
}

export function secrecyOf(text: string): Secrecy | undefined {
  if (isKnown(text)) return undefined;
  if (text.includes(KEY)) return "key";
  return text.includes(SECRET) || showsCredential(text) ? "secret" : undefined;
}

export function showsCredential(text: string): boolean {
  return text.includes(CREDENTIAL) || text.includes(ENVIRONMENT);
}

/** For people. Logic must not read it back: a real name may hold the same character. */
export function display(text: string, standIn = "…"): string {
  return isKnown(text) ? text : text.replace(MARKS, standIn);
}

/** Input from outside must not be able to forge a mark. Keeps the length, so spans stay right. */
export function withoutMarks(text: string): string {
  return isKnown(text) ? text : text.replace(MARKS, (marks) => "\uFFFD".repeat(marks.length));
}

/** Parses JSON from outside, in which an escape must not be able to spell a mark either. */
export function parseJson(text: string): unknown {
  return JSON.parse(
    text.replace(/\\(?:u[fF][dD]{2}[0-9]|(.))/gs, (whole, other) => (other ? whole : "\uFFFD")),
  );
}

/** The non-empty lines or NUL-separated items of a program's output. */
export function linesOf(text: string): string[] {
  return text.split(/[\n\0]/).filter((line) => line !== "");
}
