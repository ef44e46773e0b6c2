import { UNKNOWN } from "../../text.js";

/** The one small tree that every scripting language is reduced to. Numbers and booleans are text. */
export type Node =
  | { type: "text"; value: string }
  | { type: "name"; name: string }
  | { type: "module"; name: string }
  | { type: "member"; object: Node; key: Node }
  | { type: "call"; callee: Node; args: Node[]; named?: Entry[] }
  | { type: "concat"; parts: Node[] }
  | { type: "operator"; operator: Operator; left: Node; right: Node }
  | { type: "list"; items: Node[] }
  | { type: "table"; entries: Entry[] }
  | { type: "spread"; value: Node }
  | FunctionNode
  /** With `outer`, it changes the variable of an enclosing function, if there is one. */
  | { type: "assign"; target: Node; value: Node; outer?: boolean }
  | { type: "loop"; target: Node; over: Node; body: Node }
  | { type: "choice"; test: Node; yes: Node; no: Node }
  | { type: "return"; value: Node }
  /** `locals` hide the variables of those names until the block ends. */
  | { type: "block"; body: Node[]; locals?: string[] };

export type Entry = readonly [key: string, value: Node];
export type Operator = "+" | "*" | "/" | "%" | "==" | "in" | "and" | "or" | "not" | "number" | "other";

export interface FunctionNode {
  type: "function";
  parameters: { target: Node; fallback?: Node }[];
  body: Node;
  /** A framework may call it, as with a method or a decorated function. */
  registered?: boolean;
}

export const text = (value: string): Node => ({ type: "text", value });
export const name = (name: string): Node => ({ type: "name", name });
export const block = (body: Node[]): Node => ({ type: "block", body });
export const list = (items: Node[]): Node => ({ type: "list", items });
export const concat = (parts: Node[]): Node => ({ type: "concat", parts });
export const assign = (target: Node, value: Node): Node => ({ type: "assign", target, value });
export const member = (object: Node, key: string): Node => ({ type: "member", object, key: text(key) });
export const call = (callee: Node, args: Node[], named?: Entry[]): Node => ({
  type: "call",
  callee,
  args,
  named,
});
export const loop = (target: Node, over: Node, body: Node): Node => ({ type: "loop", target, over, body });
export const returns = (value: Node): Node => ({ type: "return", value });
export const operator = (operator: Operator, left: Node, right: Node): Node => ({
  type: "operator",
  operator,
  left,
  right,
});

export const NOTHING = text("");
export const SOMETHING = text(UNKNOWN);

export const choice = (test: Node, yes: Node, no: Node = NOTHING): Node => ({
  type: "choice",
  test,
  yes,
  no,
});
/** Code that runs for its effects, and whose value is not followed. */
export const opaque = (parts: Node[]): Node => block([...parts, SOMETHING]);

const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
};

/** Resolves C-style escapes, and keeps the backslash of any other. */
export function unescaped(literal: string): string {
  return literal.replace(
    /\\(?:x([\da-f]{2})|u(0[\da-f]{3})|([0-7]{1,3})|([\s\S]))/gi,
    (whole, hex, unicode, octal, other) => {
      if (other !== undefined) return ESCAPES[other] ?? whole;
      return String.fromCharCode(octal ? Number.parseInt(octal, 8) : Number.parseInt(hex ?? unicode, 16));
    },
  );
}
