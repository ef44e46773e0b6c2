import { type ESTree, parse } from "meriyah";
import { withoutMarks } from "../../text.js";
import {
  assign,
  block,
  call,
  choice,
  concat,
  type Entry,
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
} from "../script/syntax.js";

const OPERATORS: Record<string, Operator> = {
  "+": "+",
  "==": "==",
  "===": "==",
  "&&": "and",
  "||": "or",
  "??": "or",
};

/** Marks are not letters, so these Vai syllables stand in for them while the code is parsed. */
const MARK_TO_LETTER = 0xa500 - 0xfdd0;
const SPELLS_MARK = /[\uA500-\uA509]|\\u(?:A50[0-9]|\{0*A50[0-9]\})/gi;
const shift = (code: string, range: RegExp, by: number): string =>
  code.replace(range, (character) => String.fromCharCode(character.charCodeAt(0) + by));
const literal = (value: string): Node =>
  text(shift(withoutMarks(value), /[\uA500-\uA509]/g, -MARK_TO_LETTER));

export const moduleName = (specifier: string): string =>
  specifier.replace(/^(?:node|npm):/, "").replace(/^(?:graceful-fs|fs-extra|fs\/promises)$/, "fs");

const all = (nodes: readonly (ESTree.Node | null | undefined)[]): Node[] => nodes.map(convert);

function keyOf(key: ESTree.Node | null, index: number): string {
  if (key?.type === "Identifier" || key?.type === "PrivateIdentifier") return key.name;
  return key?.type === "Literal" ? String(key.value) : ` ${index}`;
}

function entries(nodes: readonly ESTree.Node[]): Node {
  const entry = (node: ESTree.Node, index: number): Entry => {
    if (node.type !== "Property" && node.type !== "MethodDefinition" && node.type !== "PropertyDefinition")
      return [` ${index}`, node.type === "SpreadElement" ? convert(node.argument) : convert(node)];
    const value = convert(node.value);
    return [keyOf(node.key, index), value.type === "function" ? { ...value, registered: true } : value];
  };
  return { type: "table", entries: nodes.map(entry) };
}

function template({ quasis, expressions }: ESTree.TemplateLiteral): Node {
  return concat(
    quasis.flatMap(({ value }, index) => [
      literal(value.cooked ?? value.raw),
      ...all(expressions.slice(index, index + 1)),
    ]),
  );
}

function declared(node: ESTree.Node): Node {
  return convert(node.type === "VariableDeclaration" ? node.declarations[0]?.id : node);
}

function imports({ source, specifiers }: ESTree.ImportDeclaration): Node {
  const module: Node = { type: "module", name: moduleName(String(source.value)) };
  return block(
    specifiers.map((each) =>
      assign(
        name(each.local.name),
        each.type === "ImportSpecifier" ? member(module, keyOf(each.imported, 0)) : module,
      ),
    ),
  );
}

function convert(node: ESTree.Node | null | undefined): Node {
  if (!node) return NOTHING;
  switch (node.type) {
    case "Identifier":
      return /[\uA500-\uA509]/.test(node.name) ? literal(node.name) : name(node.name);
    case "ThisExpression":
      return name("this");
    case "Literal":
      if ("regex" in node) return { type: "call", callee: name("RegExp"), args: [text(node.regex.pattern)] };
      return literal(
        typeof node.value === "number" && /^0o/i.test(node.raw ?? "") ? (node.raw ?? "") : String(node.value),
      );
    case "TemplateLiteral":
      return template(node);
    case "TaggedTemplateExpression":
      return call(convert(node.tag), [template(node.quasi)]);
    case "MemberExpression":
      return {
        type: "member",
        object: convert(node.object),
        key: node.computed ? convert(node.property) : text(keyOf(node.property, 0)),
      };
    case "CallExpression":
    case "NewExpression":
      return call(convert(node.callee), all(node.arguments));
    case "ImportExpression":
      return call(name("require"), [convert(node.source)]);
    case "BinaryExpression":
    case "LogicalExpression":
      return operator(OPERATORS[node.operator] ?? "other", convert(node.left), convert(node.right));
    case "UnaryExpression":
      if (node.operator === "-" && node.argument.type === "Literal") return text(`-${node.argument.value}`);
      return operator(node.operator === "!" ? "not" : "other", convert(node.argument), NOTHING);
    case "AwaitExpression":
      return convert(node.argument);
    case "ChainExpression":
    case "ExpressionStatement":
      return convert(node.expression);
    case "SequenceExpression":
      return block(all(node.expressions));
    case "SpreadElement":
    case "RestElement":
      return { type: "spread", value: convert(node.argument) };
    case "ArrayExpression":
    case "ArrayPattern":
      return list(all(node.elements));
    case "ObjectExpression":
    case "ObjectPattern":
      return entries(node.properties);
    case "AssignmentPattern":
      return convert(node.left);
    case "AssignmentExpression": {
      const [target, value] = [convert(node.left), convert(node.right)];
      const combined = operator(OPERATORS[node.operator.slice(0, -1)] ?? "other", target, value);
      return { type: "assign", target, value: node.operator === "=" ? value : combined, outer: true };
    }
    case "VariableDeclarator":
      return assign(convert(node.id), node.init ? convert(node.init) : SOMETHING);
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression": {
      const parameters = node.params.map((each) => ({
        target: convert(each),
        fallback: each.type === "AssignmentPattern" ? convert(each.right) : undefined,
      }));
      const body = node.body?.type === "BlockStatement" ? convert(node.body) : returns(convert(node.body));
      const made: Node = { type: "function", parameters, body };
      return node.type === "FunctionDeclaration" ? assign(convert(node.id), made) : made;
    }
    case "ClassDeclaration":
    case "ClassExpression":
      return assign(convert(node.id), entries(node.body.body));
    case "Program":
    case "BlockStatement": {
      const isHoisted = (each: ESTree.Node): boolean =>
        each.type === "FunctionDeclaration" || each.type === "ImportDeclaration";
      const body = all([...node.body.filter(isHoisted), ...node.body.filter((each) => !isHoisted(each))]);
      const locals = node.body
        .flatMap((each) =>
          each.type === "VariableDeclaration" && each.kind !== "var" ? each.declarations : [],
        )
        .flatMap(({ id }) => (id.type === "Identifier" ? id.name : []));
      return { type: "block", body, locals };
    }
    case "ImportDeclaration":
      return imports(node);
    case "IfStatement":
    case "ConditionalExpression":
      return choice(convert(node.test), convert(node.consequent), convert(node.alternate));
    case "ForOfStatement":
      return loop(declared(node.left), convert(node.right), convert(node.body));
    case "ForInStatement":
      return loop(declared(node.left), opaque([convert(node.right)]), convert(node.body));
    case "UpdateExpression":
      return assign(convert(node.argument), SOMETHING);
    case "ForStatement":
      return block(all([node.init, node.update, node.test, node.body]));
    case "CatchClause":
    case "SwitchCase":
      return choice(SOMETHING, block(childrenOf(node)));
    case "ReturnStatement":
      return returns(convert(node.argument));
    case "ContinueStatement":
      return { type: "module", name: "exit" };
    default:
      return opaque(childrenOf(node));
  }
}

function childrenOf(node: ESTree.Node): Node[] {
  const isNode = (value: unknown): value is ESTree.Node =>
    typeof value === "object" && value !== null && "type" in value;
  return all(Object.values(node).flat().filter(isNode));
}

/** Undefined for what is not JavaScript, such as TypeScript. */
export function parseJavaScript(code: string): Node | undefined {
  const source = shift(code.replace(SPELLS_MARK, "_"), /[\uFDD0-\uFDD9]/g, MARK_TO_LETTER);
  for (const sourceType of ["module", "commonjs"] as const) {
    try {
      return convert(
        parse(source, { sourceType, next: true, raw: true, webcompat: true, validateRegex: false }),
      );
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return undefined;
}
