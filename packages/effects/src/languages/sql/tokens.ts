export interface Token {
  /** `meta` is a whole line meant for the client, such as `\i file` or `.shell ls`. */
  type: "word" | "name" | "string" | "symbol" | "meta";
  /** A word is in upper case; quotes are gone from names and strings. */
  text: string;
  raw: string;
}

const WORD = /[\p{L}\p{N}_@\uFDD0-\uFDD9][\p{L}\p{N}_$@\uFDD0-\uFDD9]*/uy;
const DOLLAR_TAG = /\$(?:[A-Za-z_]\w{0,62})?\$/y;
const LINE_COMMAND = /(?:\.[a-z]+|system|source|host|:r|!!?)(?![\w(]).*|!.*/iy;
const BATCH_END = /(?:go|\/)[ \t\r]*$/imy;

function matchAt(pattern: RegExp, code: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(code)?.[0];
}

function after(code: string, closer: string, from: number): number {
  const at = code.indexOf(closer, from);
  return at < 0 ? code.length : at + closer.length;
}

function endOfQuoted(code: string, start: number, escapes: boolean): number {
  const quote = code[start];
  for (let at = start + 1; at < code.length; at++) {
    if (escapes && code[at] === "\\") at++;
    else if (code[at] === quote && code[++at] !== quote) return at;
  }
  return code.length;
}

/** Splits SQL into statements. With `mysql`, backslashes escape, `#` starts a comment and `--` needs a space. */
export function splitStatements(code: string, mysql: boolean): Token[][] {
  const statements: Token[][] = [];
  let tokens: Token[] = [];
  let at = 0;
  let lineStart = true;
  const finish = (): void => {
    if (tokens.length > 0) statements.push(tokens);
    tokens = [];
  };
  const add = (type: Token["type"], text: string, end: number): void => {
    tokens.push({ type, text, raw: type === "word" ? code.slice(at, end) : text });
    at = end;
  };

  while (at < code.length) {
    const character = code.charAt(at);
    if (character <= " " || character === "\uFEFF") {
      lineStart ||= character === "\n";
      at++;
      continue;
    }
    const pair = code.slice(at, at + 2);
    const batchEnd = lineStart ? matchAt(BATCH_END, code, at) : undefined;
    const meta = tokens.length === 0 ? matchAt(LINE_COMMAND, code, at) : undefined;
    const word = matchAt(WORD, code, at);
    const tag = character === "$" && !mysql ? matchAt(DOLLAR_TAG, code, at) : undefined;
    lineStart = false;

    if (character === ";" || batchEnd || /^\\[gG]\b/.test(code.slice(at, at + 3))) {
      finish();
      at += batchEnd?.length ?? (character === ";" ? 1 : 2);
    } else if (meta || character === "\\") {
      const line = meta ?? matchAt(/\\(?:!.*|[^\\\n;]*)/y, code, at) ?? "";
      // `\gexec` runs what the query before it gives.
      if (line.startsWith("\\gexec")) tokens.unshift({ type: "word", text: "EXECUTE", raw: "" });
      finish();
      add("meta", line.trim(), at + line.length);
      finish();
    } else if (mysql ? character === "#" || /^--\s/.test(code.slice(at, at + 3)) : pair === "--") {
      at = after(code, "\n", at);
      lineStart = true;
    } else if (pair === "/*") {
      // MySQL runs what is in `/*! ... */`.
      at =
        code[at + 2] === "!" ? at + (matchAt(/\/\*!\d*/y, code, at)?.length ?? 3) : after(code, "*/", at + 2);
    } else if (tag) {
      const end = after(code, tag, at + tag.length);
      add("string", code.slice(at + tag.length, end - tag.length), end);
    } else if ("'\"`".includes(character)) {
      const end = endOfQuoted(code, at, mysql);
      const text = code.slice(at + 1, end - 1).replaceAll(character + character, character);
      add(character === "'" ? "string" : "name", text, end);
    } else if (word) add("word", word.toUpperCase(), at + word.length);
    else add("symbol", character, at + 1);
  }
  finish();
  return statements;
}
