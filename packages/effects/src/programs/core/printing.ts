import { isKnown, isOpaque, NUMBER, rearranged, UNKNOWN, withNumbersAs, withoutMarks } from "../../text.js";
import type { Action } from "../program.js";

const LETTERS: Record<string, string> = {
  a: "\x07",
  b: "\b",
  e: "\x1b",
  E: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  "\\": "\\",
};
const CODES = String.raw`x([\da-fA-F]{1,2})|u([\da-fA-F]{1,4})|U([\da-fA-F]{1,8})`;
/** Each kind of text has its own way to write a character in octal. */
const ESCAPES = {
  echo: new RegExp(String.raw`\\(?:${CODES}|(0[0-7]{0,3})|(.))`, "gs"),
  argument: new RegExp(String.raw`\\(?:${CODES}|(0?[0-7]{1,3})|(.))`, "gs"),
  format: new RegExp(String.raw`\\(?:${CODES}|([0-7]{1,3})|(.))`, "gs"),
};
const CONVERSION = /(%[-+ #0']{0,9}(?:\*|\d{0,9})(?:\.(?:\*|\d{0,9}))?(?:\([^)]{0,64}\))?.?)/s;
const MAX_WIDTH = 256;
const MAX_NUMBERS = 256;

function interpretEscapes(text: string, kind: keyof typeof ESCAPES): string {
  return text.replace(
    ESCAPES[kind],
    (whole, byte?: string, short?: string, long?: string, octal?: string, other?: string) => {
      if (other !== undefined)
        return LETTERS[other] ?? (kind === "format" && "\"'?".includes(other) ? other : whole);
      const code = octal ? Number.parseInt(octal, 8) % 256 : Number.parseInt(byte ?? short ?? long ?? "", 16);
      return code > 0x10ffff ? UNKNOWN : withoutMarks(String.fromCodePoint(code));
    },
  );
}

/** Where `\c` drops the rest of the output. */
const stopIn = (text: string): number | undefined =>
  [...text.matchAll(/\\./gs)].find(([pair]) => pair === "\\c")?.index;

const isWildcard = (word: string): boolean => word.includes("*") && /^[\w./*-]+$/.test(word);

export const echo: Action = (run) => {
  const { args } = run;
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const options = (start < 0 ? args : args.slice(0, start)).join("");
  const text = start < 0 ? "" : args.slice(start).join(" ");
  const interprets = options.lastIndexOf("e") > options.lastIndexOf("E");
  // Of the words that a wildcard stands for, only the last joins what is printed next.
  if (options.includes("n") && args.some(isWildcard)) run.print(`${UNKNOWN} `);
  const whole = text + (options.includes("n") ? "" : "\n");
  run.print(interprets ? interpretEscapes(whole.slice(0, stopIn(whole)), "echo") : whole);
};

/** Undefined when the conversion is not followed. */
function convert(conversion: string, value: string): string | undefined {
  const [, left, zeros, width, precision, letter] =
    /^%(-?)(0?)(\d*)(?:\.(\d*))?([sbdiq])$/.exec(conversion) ?? [];
  if (letter === undefined || Number(width) > MAX_WIDTH) return undefined;
  if (conversion === "%s") return value;
  if (conversion === "%b") return interpretEscapes(value, "argument");
  if (conversion === "%q") return /^[\w./-]+$/.test(value) ? value : undefined;
  const isNumber = /[di]/.test(letter) && precision === undefined && /^(?:0|[1-9]\d{0,14})$/.test(value);
  if (!isNumber && (letter !== "s" || !/^[ -~]*$/.test(value) || /[*?[]/.test(value))) return undefined;
  const text = precision === undefined ? value : value.slice(0, Number(precision));
  return left ? text.padEnd(Number(width)) : text.padStart(Number(width), zeros && isNumber ? "0" : " ");
}

export const printf: Action = (run) => {
  const [format = "", ...values] = run.args[0] === "--" ? run.args.slice(1) : run.args;
  const pieces = format.split(CONVERSION);
  // These take another number of values, end the output, or may stand for any conversion.
  const isIrregular = (piece: string, at: number) =>
    at % 2 === 1 && piece !== "%%" && (piece.includes("*") || !/[sbdiqcuxXofeEgGT]$/.test(piece));
  const joinsValues = !/(?:\s|\\[n0])$/.test(format);
  const isUnsure =
    pieces.some(isIrregular) ||
    (values.length > 0 && !isKnown(format)) ||
    (format.includes("%b") && values.some((value) => stopIn(value) !== undefined)) ||
    // A wildcard may be any number of values, and so move the others to other conversions.
    ((pieces.length > 3 || joinsValues) && values.some(isWildcard)) ||
    (joinsValues && values.length * 2 > pieces.length && values.some(isOpaque));
  if (isUnsure) run.print(`${rearranged([format, ...values].join(" "))}\n`);
  let used = 0;
  const fill = (piece: string, at: number): string => {
    if (at % 2 === 0) return interpretEscapes(piece, "format");
    if (piece === "%%") return "%";
    const value = values[used++] ?? "";
    // Padding adds blanks, at which the result may be split.
    return convert(piece, value) ?? rearranged(/^%-?[1-9]/.test(piece) ? `${value} _ _` : value);
  };
  // The format is used again until the values run out.
  do {
    const text = pieces.map(fill).join("");
    run.machine.trace.spend(format.length + text.length);
    run.print(text);
  } while (used > 0 && used < values.length);
  if (isUnsure) run.print(UNKNOWN);
};

/** The present time in a format of numbers, as names of files have it. Given another time, it may fail and print nothing. */
export const date: Action = (run) => {
  const [format = ""] = run.operands;
  const isNumeric =
    /^\+(?:%[YymdHMSsjF]|[\w.-])+$/.test(format) && run.args.every((arg) => arg === format || arg === "-u");
  run.print(`${isNumeric ? format.slice(1).replace(/%./g, NUMBER) : rearranged(run.operands.join("/"))}\n`);
};

/** Sums and products of numbers give a number. Anything else may fail and print nothing, or give text. */
export const expr: Action = (run) => {
  const isSum = /^-?\d+(?: [-+*] -?\d+)*$/.test(withNumbersAs(run.args.join(" "), "0"));
  run.print(`${isSum ? NUMBER : rearranged(run.operands.join("/"))}\n`);
};

/** A short count in steps of one is worked out. */
export const seq: Action = (run) => {
  const [first = 1, last = 0] = run.args.length === 1 ? [1, Number(run.args[0])] : run.args.map(Number);
  const isPlain = run.args.length <= 2 && run.args.every((arg) => /^\d{1,9}$/.test(arg));
  if (!isPlain || last - first >= MAX_NUMBERS) run.print(`${isPlain ? NUMBER : UNKNOWN}\n`);
  else run.print(Array.from({ length: last - first + 1 }, (_, index) => `${first + index}\n`).join(""));
};
