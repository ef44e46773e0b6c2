import { styleText } from "node:util";

/** Controls, invisible and direction-changing characters, and separators that pass for a new line. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
export const PLAIN = /^[ -~]*$/;
const NAMED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\x1b": "\\e" };

/** An agent's text on one line, unable to move the cursor or to hide any part of itself. */
export function visible(text: string): string {
  // Most text is plain ASCII, and is spared the cost of compiling the Unicode classes.
  if (PLAIN.test(text)) return text;
  return text.replace(UNSEEN, (char) => NAMED[char] ?? `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

/** JSON that is as safe in a terminal, and parses to the same value. */
export function visibleJson(value: unknown, indent?: number): string {
  const escapeUnits = (char: string) =>
    char.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return JSON.stringify(value, null, indent).replace(UNSEEN, (char) =>
    char === "\n" ? char : escapeUnits(char),
  );
}

export function shorten(text: string, width: number): string {
  return text.length <= width ? text : `${text.slice(0, width - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

type Format = Parameters<typeof styleText>[0];

/** How output may look. */
export interface Look {
  color: boolean;
  width: number;
  paint(format: Format, text: string): string;
}

export function createLook(color: boolean, width = 100): Look {
  return {
    color,
    width,
    paint: (format, text) => (color ? styleText(format, text, { validateStream: false }) : text),
  };
}

const VERDICT_COLORS = { allow: "green", defer: "yellow", block: "red", modify: "cyan" } as const;
export type Verdict = keyof typeof VERDICT_COLORS;

export const paintVerdict = (look: Look, verdict: Verdict, text = verdict.toUpperCase()) =>
  look.paint([VERDICT_COLORS[verdict], "bold"], text);

/** Lines of `label  value`. A list takes a line for each item, and an empty value is left out. */
export function labelled(
  look: Look,
  rows: [label: string, value: string | readonly string[] | undefined][],
): string[] {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.flatMap(([label, value]) =>
    [value || []]
      .flat()
      .map(
        (item, index) => `  ${look.paint("dim", (index === 0 ? label : "").padEnd(width))}  ${visible(item)}`,
      ),
  );
}

/** Columns as wide as their widest cell; the last takes what is left of the line. */
export function table(look: Look, header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const cells = [header, ...rows].map((row) => row.map(visible));
  const widths = header.map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return cells.map((row, index) => {
    const start = row.slice(0, -1).map((cell, column) => `${cell.padEnd(widths[column] ?? 0)}  `);
    const line = start.join("") + shorten(row.at(-1) ?? "", Math.max(40, look.width - start.join("").length));
    return index === 0 ? look.paint("dim", line) : line.trimEnd();
  });
}

/** A reason as the lines of a row labelled "At stake", which would otherwise say those words twice. */
export const stakeLines = (reason: string): string[] => reason.split(". At stake: ");
