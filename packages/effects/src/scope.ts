import { Choices } from "./choices.js";
import { rearranged } from "./text.js";

/** A variable that was unset is an empty list. */
export type Value = string | readonly string[];
/** What a variable may hold. Undefined is whatever the call's own shell had inherited. */
export type Alternatives = readonly (Value | undefined)[];

export function listOf(value: Value | undefined): readonly string[] {
  return typeof value === "string" ? [value] : (value ?? []);
}

// The rest of a shell's state is kept among its variables, under names that no variable can have, so that
// branches join it too. Child processes see the names that start with a space.
export const CWD = " cwd";
export const ARGUMENTS = "@";
/** Set once something that is not followed can change `variables` at any time, or `everything`: the folder too. */
export const UNFOLLOWED = " unfollowed";
/** Set where the environment was emptied, so that no variable has its usual value. */
export const EMPTY_ENVIRONMENT = " empty environment";
export const exportKey = (name: string): string => `+${name}`;

const MAX_ALTERNATIVES = 32;
const INHERITED: Alternatives = [undefined];
const VARIABLE = /^[\w@]/;

/** A moment in a scope's history. Each is one assignment after the one before. */
export interface State {
  readonly previous: State | undefined;
  readonly depth: number;
  /** No run of the shell gets here. */
  readonly unreachable: boolean;
  readonly name: string;
  readonly before: Alternatives | undefined;
  readonly after: Alternatives | undefined;
}

const START: State = {
  previous: undefined,
  depth: 0,
  unreachable: false,
  name: "",
  before: undefined,
  after: undefined,
};

function isSame(a: Value | undefined, b: Value | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === b) return a === b;
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** One unknown value that stands for all of these. */
export function blurred(values: Alternatives): string {
  return rearranged(values.map((value) => listOf(value).join(" ")).join("/"));
}

/** Shell variables. After a branch a variable has several possible values, and each is tried in turn. */
export class Scope {
  state = START;
  readonly choices: Choices;
  /** Items and characters handled since it was last reset, for the interpreter to charge. */
  work = 0;
  private own: Map<string, Alternatives> | undefined;

  /** A `process` sees only what its parent exported. */
  constructor(
    private readonly parent?: Scope,
    private readonly process = false,
  ) {
    this.choices = parent?.choices ?? new Choices();
  }

  alternatives(name: string): Alternatives {
    const values = this.own?.get(name);
    if (values || !this.parent) return values ?? INHERITED;
    const inherited = this.parent.alternatives(name);
    if (!this.process || inherited === INHERITED || /^[ +]|^HOME$/.test(name)) return inherited;
    const exported = this.parent.alternatives(exportKey(name));
    if (name === "IFS" || !exported.includes("")) return INHERITED;
    const isHidden = (value: Value | undefined) => typeof value === "object" && value.length > 0;
    if (exported.length === 1 && !inherited.some(isHidden)) return inherited;
    return [...inherited, undefined];
  }

  /** The value that the command is being tried with. */
  get(name: string): Value | undefined {
    const values = this.alternatives(name);
    const unfollowed = this.alternatives(UNFOLLOWED);
    if (values.length === 1 && unfollowed === INHERITED) return values[0];
    const isValue = name === CWD || VARIABLE.test(name);
    const lost = isValue && this.choices.pick(unfollowed);
    if (lost === "everything" || (lost === "variables" && name !== CWD)) return blurred(values);
    return isValue ? this.choices.pickValue(values, () => blurred(values)) : this.choices.pick(values);
  }

  get isInChildProcess(): boolean {
    return this.process || this.parent?.isInChildProcess === true;
  }

  /** Whether this is `other`, or a subshell or process of it. */
  isWithin(other: Scope): boolean {
    return this === other || this.parent?.isWithin(other) === true;
  }

  /** Whether a flag is set on every path that leads here. */
  always(name: string): boolean {
    return !this.alternatives(name).includes(undefined);
  }

  /** Whether it is set on any. */
  sometimes(name: string): boolean {
    return this.alternatives(name).some((value) => value !== undefined);
  }

  set(name: string, value: Value | undefined): void {
    this.record(name, [value]);
  }

  setAlternatives(name: string, values: Alternatives): void {
    const distinct: (Value | undefined)[] = [];
    const others: (Value | undefined)[] = [];
    for (const value of values) {
      this.work += typeof value === "object" ? value.length : 1;
      if (distinct.some((kept) => isSame(kept, value))) continue;
      (distinct.length < MAX_ALTERNATIVES ? distinct : others).push(value);
    }
    if (others.length > 0) {
      others.push(distinct.pop());
      for (const value of others) for (const item of listOf(value)) this.work += item.length / 16;
      distinct.push(blurred(others));
    }
    this.record(name, distinct);
  }

  /** The variable may have been changed in a way that is not followed. */
  forget(name: string, source = ""): void {
    const values = this.alternatives(name);
    this.setAlternatives(name, [blurred([...values, source]), ...values]);
  }

  private exportedNames(): string[] {
    const keys = new Set<string>();
    for (let scope: Scope | undefined = this; scope; scope = scope.parent)
      for (const key of scope.own?.keys() ?? []) if (/^\+[A-Za-z_]/.test(key)) keys.add(key.slice(1));
    return [...keys];
  }

  /** `NAME=value` for each variable that has been exported. */
  exported(): string[] {
    return this.exportedNames().map((name) => `${name}=${this.alternatives(name).join(" or ")}`);
  }

  /** What was exported does not reach the next process, or `maybe` does not. */
  dropExports(maybe = false): void {
    for (const name of this.exportedNames())
      this.setAlternatives(name, [undefined, ...(maybe ? this.alternatives(name) : [])]);
    if (!maybe) this.set(EMPTY_ENVIRONMENT, "");
  }

  export(name: string): void {
    this.set(exportKey(name), "");
  }

  /** What follows is still judged, but what it assigns reaches nothing. */
  markUnreachable(): void {
    if (!this.state.unreachable) this.record("", INHERITED, true);
  }

  /** Goes to another moment. `touch` hears of each name before it changes. */
  restore(target: State, touch?: (name: string) => void): void {
    const forward: State[] = [];
    for (let from = this.state, to = target; from !== to; this.work++) {
      if (from.depth >= to.depth) {
        touch?.(from.name);
        this.put(from.name, from.before);
        from = from.previous ?? START;
      } else {
        forward.push(to);
        to = to.previous ?? START;
      }
    }
    for (const { name, after } of forward.reverse()) {
      touch?.(name);
      this.put(name, after);
    }
    this.state = target;
  }

  /** Goes on from any of `states`. Returns the names that may hold something that they do not in the first. */
  join([first = this.state, ...rest]: readonly State[]): string[] {
    this.restore(first);
    const seen = new Map<string, Alternatives[]>();
    for (const state of rest) {
      const touched = new Set<string>();
      this.restore(state, (name) => {
        touched.add(name);
        if (!seen.has(name)) seen.set(name, [this.alternatives(name)]);
      });
      for (const name of touched) seen.get(name)?.push(this.alternatives(name));
    }
    // Building on the first state keeps a loop's history from growing with each pass.
    if (rest.length > 0) this.restore(first);
    const grown: string[] = [];
    for (const [name, all] of seen) {
      const before = this.alternatives(name);
      const isNew = (value: Value | undefined) => !before.some((old) => isSame(old, value));
      const added = all.flat().filter(isNew);
      this.work += all.length * before.length;
      if (added.length === 0) continue;
      this.setAlternatives(name, [...before, ...added]);
      grown.push(name);
    }
    return grown;
  }

  private record(name: string, after: Alternatives, unreachable = this.state.unreachable): void {
    const previous = this.state;
    this.state = {
      previous,
      depth: previous.depth + 1,
      unreachable,
      name,
      before: this.own?.get(name),
      after,
    };
    this.put(name, after);
  }

  private put(name: string, values: Alternatives | undefined): void {
    this.own ??= new Map();
    if (values) this.own.set(name, values);
    else this.own.delete(name);
  }
}
