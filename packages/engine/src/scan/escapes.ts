const ESCAPE = /\\(?:\r?\n[ \t]*(?:\\(?= ))?|u([\da-fA-F]{4})|x([\da-fA-F]{2})|U([\da-fA-F]{8})|([nrt"'\\/]))/g;
const CONTROLS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };
const LAST_CODE_POINT = 0x10ffff;

/** Reads the escapes of JSON, Python and YAML strings as a model does, with YAML's folded lines. */
export function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(ESCAPE, (whole, unit?: string, byte?: string, point?: string, letter?: string) => {
    if (letter) return CONTROLS[letter] ?? letter;
    const code = Number.parseInt(unit ?? byte ?? point ?? "", 16);
    return Number.isNaN(code) ? "" : code > LAST_CODE_POINT ? whole : String.fromCodePoint(code);
  });
}
