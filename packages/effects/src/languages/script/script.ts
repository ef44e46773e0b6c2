import { seeksSecrets } from "../../environment.js";
import { LIMITS, LimitExceeded } from "../../limits.js";
import type { Machine } from "../../machine.js";
import { derivedFrom, ENVIRONMENT, isKnown, OBSCURED, UNKNOWN } from "../../text.js";
import type { Source } from "../index.js";
import { type Builtin, Call } from "./call.js";
import { noteChange, setMember } from "./containers.js";
import { type Dialect, find, nameOf } from "./dialect.js";
import { callLibrary } from "./library-call.js";
import { applyOperator, isMatch } from "./operators.js";
import { Resources } from "./resources.js";
import type { Entry, FunctionNode, Node } from "./syntax.js";
import {
  type Closure,
  either,
  forEachOption,
  is,
  isNamed,
  itemsOf,
  keepPossible,
  listOf,
  type Overwritten,
  optionsOf,
  reference,
  tableOf,
  textOf,
  type Value,
  Variables,
} from "./values.js";

const MAX_DEPTH = 600;
const MAX_TIRED_LENGTH = 1024;
const CHARACTERS_PER_STEP = 256;
const NO_NAMES: ReadonlyMap<string, Value> = new Map();

/** Runs a tree on abstract values: both sides of each branch, and each loop once for each known item. */
export class Script {
  readonly resources: Resources;
  /** Modules whose names were all imported. */
  readonly openModules = new Set<string>();
  variables = new Variables();
  private readonly active = new Set<FunctionNode>();
  private readonly uncalled = new Map<FunctionNode, Closure>();
  private readonly summarised = new Set<FunctionNode>();
  private readonly mentioned = new Map<string, boolean>();
  private results: Value[] = [];
  private overwritten: Overwritten | undefined;
  /** What the wildcard of a listed file is known to match here. */
  private filter: string | undefined;
  private depth = 0;
  private steps = 0;
  /** Past this many steps values are given up, and each loop and function is run only once more. */
  private readonly patience: number;

  constructor(
    readonly machine: Machine,
    readonly dialect: Dialect,
    readonly source: Source,
  ) {
    this.resources = new Resources(machine);
    this.patience = 10_000 + 2 * source.code.length;
  }

  run(program: Node): Value {
    const value = this.evaluate(program);
    for (const closure of this.uncalled.values())
      this.machine.trace.leniently(() => textOf(this.invoke(closure, [])));
    this.resources.close();
    return value;
  }

  /** Whether the script's text matches. It is searched once, however many calls ask. */
  mentions(pattern: RegExp): boolean {
    const found = this.mentioned.get(pattern.source) ?? pattern.test(this.source.code);
    this.mentioned.set(pattern.source, found);
    return found;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > 20 * this.patience)
      throw new LimitExceeded("it expands to more work than the limit allows");
  }

  evaluate(node: Node): Value {
    if (++this.depth > MAX_DEPTH) throw new LimitExceeded("its code nests too deeply");
    const value = this.valueOf(node);
    this.depth--;
    const size =
      typeof value === "string"
        ? value.length / CHARACTERS_PER_STEP
        : is(value, "list")
          ? value.items.length / 16
          : 0;
    this.spend(1 + size);
    const longest = this.steps > this.patience && node.type !== "text" ? MAX_TIRED_LENGTH : LIMITS.codeLength;
    return typeof value === "string" && value.length > longest ? derivedFrom(value) + OBSCURED : value;
  }

  private valueOf(node: Node): Value {
    switch (node.type) {
      case "text":
        return node.value;
      case "name":
        return this.narrowed(this.variables.get(node.name) ?? this.external(node.name));
      case "module":
        return reference(node.name);
      case "member":
        return forEachOption([this.evaluate(node.object)], ([object = UNKNOWN]) =>
          this.member(object, textOf(this.evaluate(node.key))),
        );
      case "call":
        return this.callNode(node.callee, node.args, node.named ?? []);
      case "concat":
        return forEachOption(this.each(node.parts), (parts) => parts.map(textOf).join(""));
      case "operator":
        return forEachOption(this.each([node.left, node.right]), ([left = "", right = ""]) =>
          applyOperator(node.operator, left, right),
        );
      case "list":
        return listOf(this.each(node.items));
      case "table":
        return tableOf(node.entries.map(([key, value]) => [key, this.evaluate(value)]));
      case "spread":
        return this.evaluate(node.value);
      case "function": {
        const closure: Closure = { kind: "closure", node, variables: this.variables };
        if (node.registered && !this.summarised.has(node)) this.uncalled.set(node, closure);
        return closure;
      }
      case "assign": {
        const value = this.evaluate(node.value);
        this.bind(node.target, value, node.outer);
        return value;
      }
      case "loop":
        return this.loop(node.target, this.evaluate(node.over), node.body);
      case "choice":
        return this.choose(this.evaluate(node.test), node.yes, node.no);
      case "return":
        this.results.push(this.evaluate(node.value));
        return reference("exit", "");
      case "block": {
        const { own } = this.variables;
        const hidden = node.locals?.map((name) => [name, own.get(name)] as const) ?? [];
        const value = node.body.reduce<Value>((_, part) => this.evaluate(part), "");
        for (const [name, earlier] of hidden) if (earlier !== undefined) own.set(name, earlier);
        return value;
      }
    }
  }

  private each(nodes: readonly Node[]): Value[] {
    return nodes.flatMap((node) =>
      node.type === "spread" ? itemsOf(this.evaluate(node)) : [this.evaluate(node)],
    );
  }

  private loop(target: Node, collection: Value, body: Node): Value {
    // Any pass may be the last, so what it assigns is only one more possibility.
    const mayEndEarly = this.mentions(/\bbreak\b/);
    const earlier: Overwritten = [];
    const pass = (item: Value): Value => {
      const work = () => {
        this.bind(target, item);
        return this.evaluate(body);
      };
      return mayEndEarly ? this.noting(earlier, work) : work();
    };
    // What seems empty may be filled in a way that we did not follow, so definite harm in the body still counts.
    if (itemsOf(collection).length === 0) this.machine.trace.leniently(() => textOf(pass(UNKNOWN)));
    const results = this.overItems(collection, pass);
    keepPossible(earlier);
    return results;
  }

  overItems(collection: Value, work: (item: Value) => Value): Value {
    const { filter } = this;
    const results: Value[] = [];
    for (const item of itemsOf(collection).slice()) {
      const tired = this.steps > this.patience;
      results.push(work(tired ? derivedFrom(textOf(collection)) : item));
      this.filter = filter;
      if (tired) break;
    }
    return listOf(results);
  }

  private choose(test: Value, yes: Node, no: Node): Value {
    const { filter } = this;
    const patterns = isMatch(test) && this.steps < this.patience ? optionsOf(test).map(textOf) : [filter];
    const taken = patterns.map((pattern) => this.branch(yes, pattern));
    const skipped = isNamed(test, "mismatch") ? test.text : filter;
    const other = this.branch(no, skipped);
    // After `if not name.endswith(...): continue`, the rest sees only what matches.
    this.filter = taken.every((value) => isNamed(value, "exit")) ? skipped : filter;
    return either([...taken, other]);
  }

  private branch(node: Node, filter: string | undefined): Value {
    const overwritten: Overwritten = [];
    this.filter = filter;
    const value = this.noting(overwritten, () => this.evaluate(node));
    keepPossible(overwritten);
    return value;
  }

  private noting(overwritten: Overwritten, work: () => Value): Value {
    const outer = this.overwritten;
    this.overwritten = overwritten;
    const value = work();
    this.overwritten = outer;
    return value;
  }

  private narrowed(value: Value): Value {
    if (value === ENVIRONMENT && this.filter !== undefined && !seeksSecrets(this.filter)) return UNKNOWN;
    const applies =
      this.filter !== undefined && typeof value === "string" && /(?:^|\/)\*$/.test(value.slice(-2));
    return applies ? value.slice(0, -1) + this.filter : value;
  }

  private bind(target: Node, value: Value, outer = false): void {
    if (target.type === "name") {
      const variables = (outer && this.variables.holding(target.name)) || this.variables;
      const earlier = variables.own.get(target.name);
      if (earlier !== undefined) this.overwritten?.push([variables, target.name, earlier]);
      variables.own.set(target.name, value);
    } else if (target.type === "list") {
      for (const [index, item] of target.items.entries()) this.bind(item, this.member(value, String(index)));
    } else if (target.type === "table") {
      for (const [key, item] of target.entries) this.bind(item, this.member(value, key));
    } else if (target.type === "member") {
      const [object, key] = [this.evaluate(target.object), textOf(this.evaluate(target.key))];
      if (isNamed(object, "environ")) this.resources.setVariable(key, textOf(value));
      else setMember(object, key, value, this.overwritten === undefined);
    }
  }

  private external(name: string): Value {
    const { functions, properties } = this.dialect;
    const full =
      [...this.openModules]
        .map((module) => `${module}.${name}`)
        .find((each) => functions.has(each) || properties.has(each)) ?? name;
    return this.apply(properties.get(full), full, undefined, []) ?? reference(full);
  }

  member(object: Value, key: string): Value {
    if (is(object, "either")) return either(object.options.map((option) => this.member(option, key)));
    if (is(object, "table"))
      return object.entries.get(key) ?? (isKnown(key) ? UNKNOWN : either([...object.entries.values()]));
    if (is(object, "list")) {
      if (!isKnown(key) || (object.isReordered && /^-?\d+$/.test(key))) return either(object.items);
      if (/^-?\d+$/.test(key)) return object.items.at(Number(key)) ?? derivedFrom(textOf(object));
      return key === "length"
        ? UNKNOWN
        : this.overItems(object, (item) => (is(item, "list") ? UNKNOWN : this.member(item, key)));
    }
    if (isNamed(object, "environ")) return isKnown(key) ? this.machine.variable(key) : ENVIRONMENT;
    const name = nameOf(object, key);
    return (
      this.apply(find(this.dialect.properties, name), name, object, []) ??
      reference(name, derivedFrom(textOf(object)))
    );
  }

  private callNode(callee: Node, argumentNodes: readonly Node[], namedNodes: readonly Entry[]): Value {
    const isMethod = callee.type === "member";
    const target = this.evaluate(isMethod ? callee.object : callee);
    const key = isMethod ? textOf(this.evaluate(callee.key)) : undefined;
    const args = this.each(argumentNodes);
    const namedValues = namedNodes.map(([, node]) => this.evaluate(node));
    return forEachOption([target, ...args, ...namedValues], ([self = UNKNOWN, ...values]) => {
      const named = new Map(
        namedNodes.map(([name], index) => [name, values[args.length + index] ?? UNKNOWN]),
      );
      const given = values.slice(0, args.length);
      return key === undefined ? this.invoke(self, given, named) : this.callMethod(self, key, given, named);
    });
  }

  private callMethod(
    self: Value,
    key: string,
    args: readonly Value[],
    named: ReadonlyMap<string, Value>,
  ): Value {
    const own = is(self, "table") ? self.entries.get(key) : undefined;
    if (own !== undefined) return this.invoke(own, args, named, self);
    noteChange(self, key, args, named);
    return callLibrary(this, nameOf(self, key), self, args, named);
  }

  invoke(callee: Value, args: readonly Value[], named = NO_NAMES, self?: Value): Value {
    if (is(callee, "closure")) return this.callClosure(callee, args, named, self);
    if (!is(callee, "table"))
      return callLibrary(
        this,
        is(callee, "reference") ? callee.name : "",
        is(callee, "reference") && callee.name.includes(".") ? callee.text : undefined,
        args,
        named,
      );
    // A class is the table of its members.
    const instance = tableOf(callee.entries);
    this.spend(instance.entries.size / 16);
    const start = instance.entries.get("__init__") ?? instance.entries.get("constructor");
    if (is(start, "closure")) this.callClosure(start, args, named, instance);
    return instance;
  }

  private callClosure(
    { node, variables }: Closure,
    args: readonly Value[],
    named: ReadonlyMap<string, Value>,
    self?: Value,
  ): Value {
    const tired = this.steps > this.patience;
    if (this.active.has(node) || (tired && this.summarised.has(node))) return UNKNOWN;
    if (tired) this.summarised.add(node);
    this.uncalled.delete(node);
    this.active.add(node);
    const outer = {
      variables: this.variables,
      results: this.results,
      filter: this.filter,
      depth: this.depth,
    };
    const results: Value[] = [];
    Object.assign(this, { variables: new Variables(variables), results });
    try {
      const [first] = node.parameters;
      const takesSelf =
        self !== undefined && first?.target.type === "name" && /^(?:self|cls)$/.test(first.target.name);
      if (self !== undefined) this.variables.own.set("this", self);
      const given = takesSelf ? [self, ...args] : args;
      for (const [index, { target, fallback }] of node.parameters.entries()) {
        const value =
          target.type === "spread"
            ? listOf(given.slice(index))
            : ((target.type === "name" ? named.get(target.name) : undefined) ?? given[index]);
        this.bind(
          target.type === "spread" ? target.value : target,
          tired ? UNKNOWN : (value ?? (fallback ? this.evaluate(fallback) : UNKNOWN)),
        );
      }
      this.evaluate(node.body);
      return either(results);
    } finally {
      Object.assign(this, outer);
      this.active.delete(node);
    }
  }

  private apply(
    builtin: Builtin | undefined,
    name: string,
    self: Value | undefined,
    args: readonly Value[],
  ): Value | undefined {
    return builtin?.(new Call(this, name, self, args, NO_NAMES)) ?? undefined;
  }
}
