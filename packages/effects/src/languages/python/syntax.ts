import type { PartialParse, SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import { LimitExceeded } from "../../limits.js";
import type { Trace } from "../../trace.js";
import { parseGeneric } from "../generic/syntax.js";
import {
  assign,
  block,
  call,
  choice,
  concat,
  type Entry,
  type FunctionNode,
  list,
  loop,
  member,
  NOTHING,
  type Node,
  name,
  type Operator,
  opaque,
  operator,
  returns,
  SOMETHING,
  text,
  unescaped,
} from "../script/syntax.js";

const OPERATORS: Record<string, Operator> = {
  "*": "*",
  "+": "+",
  "/": "/",
  "%": "%",
  "==": "==",
  in: "in",
  and: "and",
  or: "or",
};
const PUNCTUATION = /^(?:[()[\]{},:]|Comment|TypeDef|async)$/;

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (child.name !== "Comment") children.push(child);
  return children;
}

/** The runs of nodes between separators. */
function splitAt(nodes: readonly SyntaxNode[], separator: string): SyntaxNode[][] {
  const groups: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups.filter((group) => group.length > 0);
}

/** Well short of the depth at which the parser's own trees go wrong. */
const MAX_DEPTH = 600;

class Converter {
  private depth = 0;

  constructor(private readonly code: string) {}

  private source(node: SyntaxNode | undefined): string {
    return node ? this.code.slice(node.from, node.to) : "";
  }

  private identifier(node: SyntaxNode | undefined): string {
    return this.source(node).normalize("NFKC");
  }

  private all(nodes: readonly SyntaxNode[]): Node[] {
    return nodes.filter((node) => !PUNCTUATION.test(node.name)).map((node) => this.convert(node));
  }

  /** One value, or a tuple written without parentheses. */
  private sequence(nodes: readonly SyntaxNode[]): Node {
    const items = this.items(nodes);
    return items.length === 1 && nodes.at(-1)?.name !== "," ? (items[0] as Node) : list(items);
  }

  private items(nodes: readonly SyntaxNode[]): Node[] {
    return splitAt(nodes, ",").map(([head, next]) =>
      head?.name === "*" ? { type: "spread", value: this.convert(next) } : this.convert(head),
    );
  }

  convert(node: SyntaxNode | undefined): Node {
    if (!node) return SOMETHING;
    if (++this.depth > MAX_DEPTH) throw new LimitExceeded("its code nests too deeply");
    const converted = this.expression(node);
    this.depth--;
    return converted;
  }

  private expression(node: SyntaxNode): Node {
    const parts = childrenOf(node);
    const [first, second, third] = parts;
    switch (node.name) {
      case "VariableName":
        return name(this.identifier(node));
      case "Number":
      case "Boolean":
      case "None":
        return text(this.source(node));
      case "String":
      case "FormatString":
        return this.string(node, parts);
      case "ContinuedString":
        return concat(this.all(parts));
      case "MemberExpression":
        if (second?.name === ".") return member(this.convert(first), this.identifier(third));
        return this.subscript(this.convert(first), second);
      case "CallExpression":
        return this.call(this.convert(first), second ? childrenOf(second).slice(1, -1) : []);
      case "BinaryExpression":
        return operator(
          parts.length === 3 ? (OPERATORS[this.source(second)] ?? "other") : "other",
          this.convert(first),
          this.convert(parts.at(-1)),
        );
      case "UnaryExpression":
        if (this.source(first) === "-" && second?.name === "Number") return text(this.source(node));
        return operator(first?.name === "not" ? "not" : "other", this.convert(second), NOTHING);
      case "ConditionalExpression":
        return choice(this.convert(third), this.convert(first), this.convert(parts[4]));
      case "ParenthesizedExpression":
      case "AwaitExpression":
        return this.convert(second);
      case "ArrayExpression":
      case "TupleExpression":
      case "SetExpression":
        return list(this.items(parts.slice(1, -1)));
      case "DictionaryExpression":
        return {
          type: "table",
          entries: splitAt(parts.slice(1, -1), ",").map((pair, index) => this.entry(pair, index)),
        };
      case "ArrayComprehensionExpression":
      case "ComprehensionExpression":
      case "SetComprehensionExpression":
      case "DictionaryComprehensionExpression":
        return this.comprehension(parts.slice(1, -1));
      case "LambdaExpression":
        return this.function(second, returns(this.convert(parts.at(-1))));
      case "NamedExpression":
      case "AssignStatement": {
        const sides = splitAt(
          parts.filter((part) => part.name !== "TypeDef"),
          "AssignOp",
        ).map((side) => this.sequence(side));
        return sides.reduceRight((value, target) => assign(target, value));
      }
      case "UpdateStatement":
        return assign(
          this.convert(first),
          operator(
            OPERATORS[this.source(second).slice(0, -1)] ?? "other",
            this.convert(first),
            this.convert(third),
          ),
        );
      default:
        return this.statement(node, parts);
    }
  }

  private statement(node: SyntaxNode, parts: SyntaxNode[]): Node {
    const body = (): Node => this.convert(parts.find((part) => part.name === "Body"));
    const own = (): Node => this.convert(parts.find((part) => part.name === "VariableName"));
    switch (node.name) {
      case "Script":
      case "Body":
      case "StatementGroup":
      case "ExpressionStatement":
        return block(this.all(parts.filter((part) => part.name !== ";")));
      case "ImportStatement":
        return this.imports(parts);
      case "ReturnStatement":
      case "YieldStatement":
        return returns(this.sequence(parts.slice(1)));
      case "ContinueStatement":
        return { type: "module", name: "exit" };
      case "FunctionDefinition": {
        const registered =
          node.parent?.name === "DecoratedStatement" || node.parent?.parent?.name === "ClassDefinition";
        return assign(own(), {
          ...this.function(
            parts.find((part) => part.name === "ParamList"),
            body(),
          ),
          registered,
        });
      }
      case "ClassDefinition":
        return assign(own(), this.members(body()));
      case "DecoratedStatement":
        return this.convert(parts.at(-1));
      case "IfStatement":
      case "WhileStatement":
        return this.branches(parts);
      case "TryStatement":
        return block(
          parts.flatMap((part, at) =>
            part.name !== "Body"
              ? []
              : [
                  /^(?:try|finally|else)$/.test(parts[at - 1]?.name ?? "")
                    ? this.convert(part)
                    : choice(SOMETHING, this.convert(part)),
                ],
          ),
        );
      case "ForStatement": {
        const [start, middle, end] = ["for", "in", "Body"].map((kind) =>
          parts.findIndex((part) => part.name === kind),
        ) as [number, number, number];
        return block([
          loop(
            this.sequence(parts.slice(start + 1, middle)),
            this.sequence(parts.slice(middle + 1, end)),
            body(),
          ),
          ...this.all(parts.slice(end + 2)),
        ]);
      }
      case "WithStatement": {
        const clauses = splitAt(
          parts.filter((part) => !/^(?:with|async|Body|[()])$/.test(part.name)),
          ",",
        );
        return block([
          ...clauses.map(([value, , target]) => assign(this.convert(target), this.convert(value))),
          body(),
        ]);
      }
      default:
        return opaque(this.all(parts));
    }
  }

  private subscript(object: Node, brackets: SyntaxNode | undefined): Node {
    const inside = brackets ? childrenOf(brackets).slice(1, -1) : [];
    if (inside[0]?.name !== "Slice") return { type: "member", object, key: this.sequence(inside) };
    return call(member(object, "slice"), [text(this.source(brackets)), ...this.all(inside)]);
  }

  private branches(parts: readonly SyntaxNode[]): Node {
    let rest = NOTHING;
    for (let at = parts.length - 1; at > 0; at--) {
      if (parts[at]?.name !== "Body") continue;
      rest =
        parts[at - 1]?.name === "else"
          ? this.convert(parts[at])
          : choice(this.convert(parts[at - 1]), this.convert(parts[at]), rest);
    }
    return rest;
  }

  private members(body: Node): Node {
    const statements = body.type === "block" ? body.body : [];
    const entry = (each: Node, index: number): Entry =>
      each.type === "assign" && each.target.type === "name"
        ? [each.target.name, each.value]
        : [` ${index}`, each];
    return { type: "table", entries: statements.map(entry) };
  }

  private entry(pair: readonly SyntaxNode[], index: number): Entry {
    const key = pair.length > 2 ? this.convert(pair[0]) : NOTHING;
    const value = this.convert(pair.at(-1));
    return key.type === "text" && key !== NOTHING ? [key.value, value] : [` ${index}`, block([key, value])];
  }

  private call(callee: Node, inside: readonly SyntaxNode[]): Node {
    if (inside.some((part) => part.name === "for")) return call(callee, [this.comprehension(inside)]);
    const args: Node[] = [];
    const named: Entry[] = [];
    for (const group of splitAt(inside, ",")) {
      if (group[1]?.name === "AssignOp" || group[0]?.name === "**")
        named.push([this.identifier(group[0]), this.convert(group.at(-1))]);
      else args.push(...this.items(group));
    }
    return call(callee, args, named);
  }

  private comprehension(parts: readonly SyntaxNode[]): Node {
    const [head = [], ...clauses] = splitAt(
      parts.filter((part) => part.name !== "async"),
      "for",
    );
    const nested = clauses.reduceRight(
      (inner, clause) => {
        const [source = [], ...tests] = splitAt(clause, "if");
        const [target = [], over = []] = splitAt(source, "in");
        const filtered = tests.reduceRight(
          (kept, [test]) => choice(this.convert(test), kept, list([])),
          inner,
        );
        return loop(this.sequence(target), this.sequence(over), filtered);
      },
      list([block(this.all(head))]),
    );
    return clauses.reduce((items) => call(name("<flatten>"), [items]), nested);
  }

  private function(parameterList: SyntaxNode | undefined, body: Node): FunctionNode {
    const inside = parameterList
      ? childrenOf(parameterList).filter((part) => !/^(?:[()]|TypeDef)$/.test(part.name))
      : [];
    const parameters = splitAt(inside, ",").map((group) => ({
      target: this.items(group)[0] ?? SOMETHING,
      fallback: group[1]?.name === "AssignOp" ? this.convert(group[2]) : undefined,
    }));
    return { type: "function", parameters, body };
  }

  private imports(parts: readonly SyntaxNode[]): Node {
    const at = parts.findIndex((part) => part.name === "import");
    const dotted = (nodes: readonly SyntaxNode[]): string =>
      nodes.map((part) => this.identifier(part)).join("");
    const from = at > 0 ? dotted(parts.slice(1, at)) : undefined;
    const clauses = splitAt(
      parts.slice(at + 1).filter((part) => !/^[()]$/.test(part.name)),
      ",",
    );
    return block(
      clauses.map((clause) => {
        const [path = "", alias] = splitAt(clause, "as").map(dotted);
        if (from === undefined) {
          const module = alias ? path : (path.split(".")[0] ?? "");
          return assign(name(alias ?? module), { type: "module", name: module });
        }
        if (path === "*") return call(name("<import-all>"), [text(from)]);
        return assign(name(alias ?? path), member({ type: "module", name: from }, path));
      }),
    );
  }

  private string(node: SyntaxNode, parts: readonly SyntaxNode[]): Node {
    const [opening = "", prefix = "", quote = ""] =
      /^([a-z]*)("""|'''|"|')/i.exec(this.code.slice(node.from, node.from + 6)) ?? [];
    const literal = (from: number, to: number): Node => {
      const raw = this.code.slice(from, to);
      const plain = node.name === "String" ? raw : raw.replace(/([{}])\1/g, "$1");
      return text(/r/i.test(prefix) ? plain : unescaped(plain));
    };
    const pieces: Node[] = [];
    let at = node.from + opening.length;
    for (const part of parts.filter(({ name }) => name === "FormatReplacement")) {
      const value = this.convert(part.firstChild?.nextSibling ?? undefined);
      // Another format, such as `:.3`, changes the text in a way that is not followed.
      const format = part.getChild("FormatSpec");
      const isNumber = format !== null && this.code.charAt(format.to - 1) === "d";
      const formatted = operator(isNumber ? "number" : "*", value, NOTHING);
      pieces.push(literal(at, part.from), format ? formatted : value);
      at = part.to;
    }
    const last = literal(at, node.to - quote.length);
    return pieces.length === 0 ? last : concat([...pieces, last]);
  }
}

/** Recovering from an error is slow, so code that is long, or needs much of it, gets the forgiving parser. */
const MAX_RECOVERED_LENGTH = 32 * 1024;
const MAX_RECOVERY_STEPS = 500;
/** A step of recovery takes as long as reading this many characters. */
const RECOVERY_COST = 256;

export function parsePython(code: string, trace: Trace): Node {
  const source = code.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const parse: PartialParse & { recovering?: number } = parser.startParse(source);
  const maxSteps = source.length > MAX_RECOVERED_LENGTH ? 1 : MAX_RECOVERY_STEPS;
  for (let steps = 0; steps < maxSteps; ) {
    const tree = parse.advance();
    if (tree) return new Converter(source).convert(tree.topNode);
    if (!parse.recovering) continue;
    steps++;
    trace.spend(RECOVERY_COST);
  }
  return parseGeneric(source, false);
}
