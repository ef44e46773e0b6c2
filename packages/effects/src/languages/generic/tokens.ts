export interface Token {
  /** A `template` may hold variables, and a `command` is one that a shell runs. */
  type: "word" | "variable" | "string" | "template" | "command" | "symbol";
  text: string;
  /** White space comes before it. */
  spaced: boolean;
}

const WORD = /[A-Za-z_\uFDD0-\uFDD9][\w\uFDD0-\uFDD9]*(?:[?!](?![=\w]))?|\d\w*/y;
const VARIABLE = /[$@][A-Za-z_]\w*|\$[#\d&]\w*|%ENV\b/y;
const COMMENT = /(?:#(?!\{)|\/\/(?= )|--(?= [A-Za-z])).*/y;
const SYMBOL = /=>|->|::|\.\.|[=!]=+|=~|[<>]=|>>|<<|\|\||\|&|&&|[+.]=|[\s\S]/y;
const REGEX = /\/(?:[^/\\\n]|\\.){1,400}\/[a-z]*/y;
const FILE_GLOB = /<([^<>\s$]{0,200}[*][^<>\s]{0,200})>/y;
/** Perl's and Ruby's quoting operators, each followed by its delimiter. */
const QUOTE_OPERATOR = /(?:(?:q[qwxr]?|%[qQwxr])(?=[({[/|!~])|(?:s|tr|y|m)(?=[/|#!{]))/y;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** Splits the code of any common scripting language, well enough to tell strings from calls. */
export function tokenize(code: string, backticksRun: boolean): Token[] {
  const tokens: Token[] = [];
  /** Delimiters that were found to have no partner, so that none is searched for twice. */
  const unclosed = new Set<string>();
  let at = 0;
  let spaced = false;

  const match = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    return pattern.exec(code);
  };
  const add = (type: Token["type"], text: string, length = 0): void => {
    tokens.push({ type, text, spaced });
    spaced = false;
    at += length;
  };
  /** Takes the text between the delimiter at `from` and its partner. */
  const delimited = (from: number): string | undefined => {
    const opener = code.charAt(from);
    const closer = CLOSERS[opener] ?? opener;
    for (let end = from + 1, depth = 1; end < code.length && !unclosed.has(opener); end++) {
      if (code[end] === "\\") end++;
      else if (code[end] === closer && --depth === 0) {
        at = end + 1;
        return code.slice(from + 1, end);
      } else if (code[end] === opener) depth++;
    }
    unclosed.add(opener);
    return undefined;
  };
  const quoteOperator = (operator: string): boolean => {
    const bracketed = code.charAt(at + operator.length) in CLOSERS;
    const body = delimited(at + operator.length);
    if (body === undefined) return false;
    const replacement = /^(?:s|tr|y)$/.test(operator) ? delimited(bracketed ? at : at - 1) : undefined;
    const flags = match(/[a-z]*/y)?.[0] ?? "";
    if (operator === "s" && flags.includes("e")) add("word", "eval");
    if (operator.endsWith("w"))
      for (const word of body.trim().split(/\s+/))
        tokens.push(
          { type: "string", text: word, spaced: true },
          { type: "symbol", text: ",", spaced: false },
        );
    else
      add(
        operator.endsWith("x") ? "command" : /^(?:qq|%Q)$/.test(operator) ? "template" : "string",
        replacement ?? body,
        flags.length,
      );
    return true;
  };

  while (at < code.length) {
    const character = code.charAt(at);
    const last = tokens.at(-1);
    const expectsValue =
      !last ||
      (last.type === "symbol"
        ? !")]".includes(last.text)
        : last.type === "word" && spaced && code[at + 1] !== " ");
    const comment = match(COMMENT)?.[0] ?? (backticksRun ? undefined : match(/\/\/.*/y)?.[0]);
    if (comment !== undefined || (character !== "\n" && character <= " ")) {
      at += comment?.length ?? 1;
      spaced = true;
      continue;
    }
    if (code.startsWith("/*", at) && !unclosed.has("/*")) {
      const end = code.indexOf("*/", at + 2);
      if (end < 0) unclosed.add("/*");
      else at = end + 2;
      continue;
    }
    const quoted = "'\"`".includes(character) ? delimited(at) : undefined;
    if (quoted !== undefined) {
      add(character === "'" ? "string" : character === "`" && backticksRun ? "command" : "template", quoted);
      continue;
    }
    const operator = backticksRun && last?.text !== "." ? match(QUOTE_OPERATOR)?.[0] : undefined;
    if (operator !== undefined && quoteOperator(operator)) continue;
    const [regex, glob, variable, word] = [
      expectsValue ? match(REGEX) : null,
      expectsValue ? match(FILE_GLOB) : null,
      match(VARIABLE),
      match(WORD),
    ];
    if (regex) add("string", "", regex[0].length);
    else if (glob) add("template", glob[1] ?? "", glob[0].length);
    else if (variable) add("variable", variable[0].slice(1), variable[0].length);
    else if (word) add(/^\d/.test(word[0]) ? "string" : "word", word[0].replace(/!$/, ""), word[0].length);
    else {
      const symbol = match(SYMBOL)?.[0] ?? character;
      add("symbol", symbol, symbol.length);
    }
  }
  return tokens;
}
