const ESCAPE =
  /\\(?:\r?\n[ \t]*(?:\\(?= ))?|u([\da-fA-F]{4})|x([\da-fA-F]{2})|U([\da-fA-F]{8})|([nrt"'\\/]))/g;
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

const JSON_START = /^\s*(?:\[\s*)?(?:\{\s*"|\[\s*")/;
const PYTHON_START = /^\s*(?:[[({]\s*)*(?:[[({]\s*'|\w+\(\w+=)/;
const JSON_STRING = /"((?:[^"\\\n]|\\.)*)"?/g;
const PYTHON_STRING = /"((?:[^"\\\n]|\\.)*)"?|'((?:[^'\\\n]|\\.)*)'?/g;
/** A whole value in double quotes, which is how YAML writes text that has line breaks. */
const YAML_STRING = /(?<=^[ -]{0,40}(?:[\w-]{1,60}: |- ))"((?:[^"\\]|\\[\s\S])*)(?:"$|(?![\s\S]))/gm;

/** The quotes of JSON, Python's repr and YAML are packaging, so their strings are read as the texts that they are. */
export function unpacked(text: string): string {
  const literal = JSON_START.test(text) ? JSON_STRING : PYTHON_START.test(text) ? PYTHON_STRING : undefined;
  if (!literal)
    return text.includes("\\") ? text.replace(YAML_STRING, (_, body) => `\n${unescaped(body)}\n`) : text;
  return text.replace(
    literal,
    (_, double?: string, single?: string) => `\n${unescaped(double ?? single ?? "")}\n`,
  );
}
