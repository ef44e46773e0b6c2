// The one place that knows the parser, whose interface still changes often.
import { forEachChild, type ParsedScript, parse, type SyntaxNode, type Word } from "unbash";
import { LIMITS, LimitExceeded } from "../limits.js";
import type { Trace } from "../trace.js";

export type {
  AndOr,
  ArithmeticFor,
  Assignment,
  Case,
  Command,
  For,
  Function as FunctionNode,
  HereDoc,
  If,
  ParameterExpansionPart,
  ParsedScript,
  Pipeline,
  Redirection,
  Select,
  SyntaxNode,
  While,
  Word,
  WordPart,
} from "unbash";

const LONG_CODE = 4096;

/** Counts by parentheses alone, which needs no parser. */
function nestsTooDeeply(code: string): boolean {
  const open: number[] = [];
  for (const [token] of code.matchAll(/[$<>]?\(|\)/g)) {
    if (token === ")") open.pop();
    else open.push((open.at(-1) ?? 0) + token.length - 1);
    if ((open.at(-1) ?? 0) > LIMITS.depth) return true;
  }
  return false;
}

export function parseShell(code: string, trace: Trace): ParsedScript {
  // For each here-document, the parser goes over those before it on the line.
  const hereDocuments = code.length > LONG_CODE ? (code.match(/<(?:\\\n)*</g)?.length ?? 0) : 0;
  trace.spendSquare(hereDocuments, 4 * hereDocuments);
  // The parser reads to the end of the text for each substitution that is left open.
  if (code.length > LONG_CODE && nestsTooDeeply(code))
    throw new LimitExceeded(`it nests more than ${LIMITS.depth} levels deep`);
  return parse(code);
}

export function parseWord(text: string): Word | undefined {
  const command = parse(`: ${text.startsWith("#") ? "\\" : ""}${text}`).commands[0]?.command;
  const word = command?.type === "Command" ? command.suffix[0] : undefined;
  return word?.type === "Word" ? word : undefined;
}

/** The outermost nodes of some types below `node`, in source order. */
function outermost<Type extends SyntaxNode["type"]>(
  node: SyntaxNode,
  ...types: Type[]
): Extract<SyntaxNode, { type: Type }>[] {
  const found: SyntaxNode[] = [];
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next !== node && types.includes(next.type as Type)) found.push(next);
    else forEachChild(next, (child) => pending.push(child));
  }
  return found.reverse() as Extract<SyntaxNode, { type: Type }>[];
}

/** What can run a command or assign a variable when `node` is evaluated, not counting what is nested in those. */
export const expansionsIn = (node: SyntaxNode) =>
  outermost(node, "Script", "ParameterExpansion", "ArithmeticExpansion");

export const commandsIn = (node: SyntaxNode) => outermost(node, "Command");

/** The names and operators of the arithmetic in a test or an expression. */
export function calculationsIn(node: SyntaxNode): string {
  const texts: string[] = [];
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.type === "ArithmeticCommand") texts.push(next.body);
    else if (next.type === "ArithmeticWord") texts.push(next.value);
    else if (next.type === "TestBinary")
      texts.push(/^-(?:eq|ne|[lg][te])$/.test(next.operator) ? `${next.left.text} ${next.right.text}` : "");
    else if (next.type === "TestUnary") texts.push(next.operator === "-v" ? next.operand.text : "");
    else if (next.type !== "Script") {
      if (next.type === "ArithmeticBinary" || next.type === "ArithmeticUnary") texts.push(next.operator);
      forEachChild(next, (child) => pending.push(child));
    }
  }
  return texts.join(" ").trim();
}
