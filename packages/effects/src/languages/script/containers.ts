import { isKnown, originsOf, UNKNOWN } from "../../text.js";
import { either, is, listOf, optionsOf, textOf, type Value } from "./values.js";

const REORDERS = /^(?:pop|shift|unshift|insert|splice|remove|reverse|sort)$/;
const INSERTS = /^(?:unshift|insert|splice)$/;
const FILLS = /^(?:set|setdefault|update|add|append|write)$/;
/** Objects that give back what is put into them. A client that is handed a token does not. */
const HOLDER =
  /(?:^|\.)(?:URLSearchParams|FormData|Map|Set|set|dict|list|deque|defaultdict|OrderedDict|StringIO|BytesIO)$/;

/** `object[key] = value`. Unless it `isSure` to happen, what was there may stay. */
export function setMember(object: Value, key: string, value: Value, isSure: boolean): void {
  for (const each of optionsOf(object)) {
    const withEarlier = (earlier: Value | undefined) =>
      earlier === undefined || (isSure && each === object) ? value : either([value, earlier]);
    if (is(each, "table")) each.entries.set(key, withEarlier(each.entries.get(key)));
    else if (is(each, "list")) {
      const at = /^\d+$/.test(key) ? Number(key) : each.items.length;
      if (at < each.items.length) each.items[at] = withEarlier(each.items[at]);
      else if (!isKnown(key) || /^-?\d+$/.test(key)) {
        each.items.push(value);
        each.isReordered = true;
      }
    } else if (is(each, "reference") && HOLDER.test(each.name)) each.text += originsOf(textOf(value));
  }
}

/** Notes what a method does to the container that it is called on. */
export function noteChange(
  self: Value,
  method: string,
  args: readonly Value[],
  named: ReadonlyMap<string, Value>,
): void {
  if (is(self, "list") && REORDERS.test(method)) {
    self.isReordered = true;
    const at = method === "unshift" ? 0 : Number(textOf(args[0]));
    const added = INSERTS.test(method)
      ? args.slice(method === "unshift" ? 0 : method === "insert" ? 1 : 2)
      : [];
    self.items.splice(Number.isInteger(at) ? at : self.items.length, 0, ...added);
  } else if (is(self, "table") && FILLS.test(method)) {
    const [first, second] = args;
    const given = is(first, "table")
      ? [...first.entries]
      : first === undefined
        ? []
        : [[second ? textOf(first) : UNKNOWN, second ?? first] as const];
    for (const [key, value] of [...given, ...named]) setMember(self, key, value, false);
  } else if (is(self, "reference") && FILLS.test(method))
    setMember(self, UNKNOWN, listOf([...args, ...named.values()]), false);
}
