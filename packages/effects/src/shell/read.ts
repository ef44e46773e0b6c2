import { parseArguments } from "../programs/options.js";
import type { Value } from "../scope.js";
import { isKnown, rearranged, UNKNOWN } from "../text.js";
import { isName, readonlyKey, store } from "./assign.js";
import { Fields, separatorPattern, separatorsOf } from "./fields.js";
import { type Builtin, ended, failed, here, resume, succeeded } from "./flow.js";
import type { Frame } from "./frame.js";
import { GAP, isExact, shuffled, withGaps } from "./lists.js";
import { remaining } from "./output.js";

/** A longer input's other lines are taken together, as unknown. */
const MAX_LINES = 48;

function parse(args: readonly string[], valued: string) {
  const values = new Set(valued.split(" "));
  const { options, operands } = parseArguments(args, {
    values,
    style: "getopt",
    abbreviates: [],
    stopAtOperand: true,
    lastOptions: [],
  });
  return {
    options: new Map(options.map(({ name, value }) => [name, value ?? ""])),
    names: operands.map(({ text }) => text),
  };
}

const delimiterOf = (options: Map<string, string>): string => (options.get("-d") ?? "\n").charAt(0) || "\0";

/** What `count` variables get of a line: a field each, and the rest for the last. */
function fieldsOf(line: string, count: number, separators: string): string[] {
  const isBlank = (at: number) => /[ \t\n]/.test(line.charAt(at)) && separators.includes(line.charAt(at));
  let [start, end] = [0, line.length];
  while (start < end && isBlank(start)) start++;
  while (end > start && isBlank(end - 1)) end--;
  const text = line.slice(start, end);
  const found = [...text.matchAll(separatorPattern(separators))];
  const after = (match: RegExpExecArray | undefined) => (match ? match.index + match[0].length : text.length);
  return Array.from({ length: count }, (_, at) => {
    const from = at === 0 ? 0 : after(found[at - 1]);
    // The last variable loses a separator that only ends its one field.
    return text.slice(
      from,
      at < count - 1 || after(found[at]) === text.length ? found[at]?.index : undefined,
    );
  });
}

/** The lines that the next `read` may get, and whether each is ended by the delimiter. */
function nextLines({ input }: Frame, delimiter: string): { line: string; isWhole: boolean | undefined }[] {
  const { text = UNKNOWN, position } = input;
  // Programs' entries print a name to a line, whichever separator they are asked for.
  const isListing = delimiter === "\0" && !text.includes("\0") && text.includes("\n");
  const pieces = text.split(isListing ? "\n" : delimiter);
  const lines = pieces.map((line, at) => ({
    line,
    isWhole:
      isExact(line) && !isListing
        ? at < pieces.length - 1
        : line === "" && at === pieces.length - 1
          ? false
          : undefined,
  }));
  if (isListing) lines.push({ line: text, isWhole: false });
  if (position === "start" && !isListing && isExact(pieces[0] ?? "")) return lines.slice(0, 1);
  const rest = lines.splice(MAX_LINES).map(({ line }) => line);
  if (rest.length > 0 || position === "anywhere")
    lines.push({ line: rearranged(rest.length > 0 ? rest.join("/") : text), isWhole: undefined });
  return pieces.at(-1) === "" && rest.length === 0 ? lines : [...lines, { line: "", isWhole: false }];
}

export const read: Builtin = (frame, args) => {
  const { machine, input } = frame;
  const { options, names } = parse(args, "-a -d -i -n -N -p -t -u");
  const array = options.get("-a");
  const targets = array === undefined ? (names.length > 0 ? names : ["REPLY"]) : [array];
  const text = input.text ?? UNKNOWN;
  const separators = array === undefined && names.length === 0 ? "" : separatorsOf(frame);
  const delimiter = delimiterOf(options);
  machine.trace.spend(text.length + targets.length);
  const isFollowed =
    [...options.keys()].every((option) => /^-[adprs]$/.test(option)) &&
    (options.has("-r") || !text.includes("\\")) &&
    isKnown(separators + delimiter) &&
    targets.length <= MAX_LINES &&
    targets.every((target) => isName(target) && !machine.scope.sometimes(readonlyKey(target)));
  if (!isFollowed) {
    input.position = "anywhere";
    const [before, unknown] = [here(frame), rearranged(text)];
    for (const target of new Set(targets))
      store(frame, target, array === undefined ? unknown : [GAP, unknown]);
    resume(frame, [before, here(frame)]);
    return ended(frame);
  }

  const { line, isWhole } = machine.scope.choices.pick(nextLines(frame, delimiter));
  if (input.position !== "anywhere") input.position = /[\n\0]/.test(delimiter) ? "a line" : "anywhere";
  let values: Value[];
  if (array !== undefined) {
    const fields = new Fields([]);
    fields.appendSplit(line, separators);
    fields.end();
    values = [fields.list];
  } else if (targets.length > 1 && !isExact(line)) values = targets.map(() => rearranged(line));
  else values = fieldsOf(line.replaceAll("\0", ""), targets.length, separators);
  for (const [at, target] of targets.entries()) store(frame, target, values[at] ?? "");
  return (isWhole === undefined ? ended : isWhole ? succeeded : failed)(frame);
};

export const mapfile: Builtin = (frame, args) => {
  const { machine, input } = frame;
  const { options, names } = parse(args, "-d -n -O -s -u -C -c");
  const [name = "MAPFILE"] = names;
  const text = remaining(input) ?? UNKNOWN;
  const delimiter = delimiterOf(options);
  machine.trace.spend(text.length);
  input.position = input.position === "anywhere" ? "anywhere" : "a line";
  const callback = options.get("-C");
  if (callback !== undefined) machine.emit("run", "a callback of mapfile", { source: "computed" });
  const pieces = text.split(delimiter === "\0" && !text.includes("\0") && !isExact(text) ? "\n" : delimiter);
  const ending = options.has("-t") || delimiter === "\0" ? "" : delimiter;
  const lines = pieces.flatMap((line, at) => (at < pieces.length - 1 ? line + ending : line || []));
  const isFollowed =
    isKnown(delimiter) && [...options.keys()].every((option) => option === "-t" || option === "-d");
  store(frame, name, isFollowed ? withGaps(lines) : shuffled(lines));
  return ended(frame);
};
