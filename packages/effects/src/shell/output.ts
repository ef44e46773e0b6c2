import { listOf } from "../scope.js";
import { derivedFrom, isKnown, OBSCURED, rearranged, UNKNOWN } from "../text.js";
import type { Frame, Input, Sink } from "./frame.js";

/** More ways for a command's output to go than this are not told apart. */
const MAX_OUTPUTS = 6;
const MAX_KEPT_TEXT = 16 * 1024;

/** Some of these pieces, in an order that is not known. They are kept, since they may be run or deleted. */
export function someOf(pieces: readonly string[]): string {
  const text = [...new Set(pieces)].join("\n");
  if (text.trim() === "") return text === "" ? "" : UNKNOWN;
  if (text.length > MAX_KEPT_TEXT) return derivedFrom(text) + OBSCURED;
  return `${UNKNOWN}\n${text}\n${text.includes("..") ? rearranged("..") : UNKNOWN}`;
}

export const oneOf = (texts: readonly string[]): string =>
  texts.length === 1 ? (texts[0] ?? "") : someOf(texts);

export function print({ machine, sink }: Frame, text: string): void {
  if (text === "") return;
  machine.trace.spend(text.length);
  if (!sink) {
    machine.show(text);
    return;
  }
  sink.pieces.push(text);
  const before = machine.scope.alternatives(sink.key);
  // What was dropped is still among the pieces.
  const kept = before.length > MAX_OUTPUTS || before.includes(undefined) ? [undefined] : before;
  // Each state keeps its own copy of all that was printed.
  for (const earlier of kept) machine.trace.spendSquare(earlier?.length ?? 0, 3);
  // Of output that is not known, only the first line joins what was printed before it.
  const joined = (earlier: string) =>
    earlier + (/\S/.test(earlier.slice(-1)) && !isKnown(text.charAt(0)) ? `${UNKNOWN}\n` : "") + text;
  machine.scope.setAlternatives(
    sink.key,
    kept.map((earlier) => (earlier === undefined ? undefined : joined(String(earlier)))),
  );
}

/** A frame whose output is gathered. */
export function gathering(frame: Frame): Frame & { sink: Sink } {
  const sink = { key: `>${frame.sink?.key ?? ""}`, pieces: [] };
  frame.machine.scope.set(sink.key, "");
  return { ...frame, sink };
}

/** Each text that may have been printed on the way here. */
export function gathered({ machine, sink }: Frame & { sink: Sink }): string[] {
  const texts = machine.scope.alternatives(sink.key);
  if (texts.length > MAX_OUTPUTS || texts.includes(undefined)) return [someOf(sink.pieces)];
  return texts.map((text) => listOf(text).join(""));
}

/** What is left for the next program to read. */
export function remaining({ text, position }: Input): string | undefined {
  return position === "start" || text === undefined ? text : someOf([text]);
}
