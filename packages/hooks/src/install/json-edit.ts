import { type ArrayNode, type Node, type ObjectNode, parse, type ValueNode } from "@humanwhocodes/momoa";

export type JsonPath = readonly (string | number)[];
type Container = ObjectNode | ArrayNode;

const start = (node: Node) => node.loc.start.offset;
const end = (node: Node) => node.loc.end.offset;
const itemsOf = (node: Container) => (node.type === "Object" ? node.members : node.elements);

/** Of two members with one name the last counts, as in `JSON.parse`. */
function itemAt(node: ValueNode, step: string | number) {
  if (node.type === "Array") return typeof step === "number" ? node.elements[step] : undefined;
  if (node.type !== "Object") return undefined;
  return node.members.findLast(({ name }) => name.type === "String" && name.value === step);
}

/** Edits JSON text in place, so that its order, spacing, comments and line endings stay as they were. */
export class JsonText {
  private readonly root: ValueNode;
  private readonly tokens: readonly { type: string; loc: Node["loc"] }[];
  readonly value: unknown;

  /** Throws, naming the line and column, if `text` is not JSON. */
  constructor(
    readonly text: string,
    private readonly comments = false,
  ) {
    const document = parse(text, { mode: comments ? "jsonc" : "json", tokens: true });
    this.root = document.body;
    this.tokens = (document.tokens ?? []).filter(({ type }) => !type.endsWith("Comment"));
    this.value = JSON.parse(
      this.tokens.map(({ loc }) => text.slice(loc.start.offset, loc.end.offset)).join(""),
    );
  }

  /** Adds a member to the object at `path`, or with no key an element to the array there. */
  append(path: JsonPath, value: unknown, key?: string): JsonText {
    const container = this.containerAt(path);
    const last = itemsOf(container).at(-1);
    const inside = this.text.slice(0, end(container) - 1);
    const at = inside.trimEnd().length;
    const newline = this.text.includes("\r\n") ? "\r\n" : "\n";
    const unit = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? "  ";
    const outer =
      /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", start(container)) + 1))?.[0] ?? "";
    const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
    const closesOnOwnLine = inside.slice(at).includes("\n");
    const item =
      last && !closesOnOwnLine
        ? ` ${label}${JSON.stringify(value)}`
        : `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll("\n", newline + outer + unit);
    const commaAt = last ? end(last.value) : at;
    return this.with(
      this.text.slice(0, commaAt),
      last ? "," : "",
      this.text.slice(commaAt, at),
      item,
      last || closesOnOwnLine ? "" : newline + outer,
      this.text.slice(at),
    );
  }

  /** Sets a member of the object at `path`, in its place if it is there. Undefined takes it out. */
  set(path: JsonPath, key: string, value: unknown): JsonText {
    const old = itemAt(this.containerAt(path), key)?.value;
    if (value === undefined) return this.remove([...path, key]);
    if (!old) return this.append(path, value, key);
    return this.with(this.text.slice(0, start(old)), JSON.stringify(value), this.text.slice(end(old)));
  }

  /** Takes out the member or element at `path`, with its comma and the space before it. */
  remove(path: JsonPath): JsonText {
    const container = this.containerAt(path.slice(0, -1));
    const item = itemAt(container, path.at(-1) ?? "");
    if (!item) return this;
    const [from, to] = [start(item.type === "Member" ? item : item.value), end(item.value)];
    const before = this.tokens.findLast(({ loc }) => loc.end.offset <= from);
    const after = this.tokens.find(({ loc }) => loc.start.offset >= to);
    const comma = [before, after].find((token) => token?.type === "Comma")?.loc.start.offset;
    const head = this.text.slice(0, from);
    const tail = this.text.slice(to);
    // A line comment needs the line break that ends it.
    const kept =
      /\/\/[^\n]*$/.test(head.slice(before?.loc.end.offset).trimEnd()) && !/^,?[ \t]*\r?\n/.test(tail)
        ? head
        : head.trimEnd();
    if (comma === undefined)
      return this.with(kept, /[{[]$/.test(kept) ? tail.replace(/^\s+(?=[}\]])/, "") : tail);
    if (comma < from) return this.with(kept.slice(0, comma), kept.slice(comma + 1), tail);
    return this.with(kept, this.text.slice(to, comma), this.text.slice(comma + 1));
  }

  private containerAt(path: JsonPath): Container {
    const node = path.reduce<ValueNode | undefined>((at, step) => at && itemAt(at, step)?.value, this.root);
    if (node?.type === "Object" || node?.type === "Array") return node;
    throw new Error(`${path.join(".")} is neither an object nor a list`);
  }

  private with(...parts: string[]): JsonText {
    return new JsonText(parts.join(""), this.comments);
  }
}
