import type { EffectFacts, EffectKind } from "../effect.js";
import type { Machine } from "../machine.js";
import { derivedFrom } from "../text.js";
import { type ParsedArguments, wordsOf } from "./options.js";

const MANY_OPTIONS = 64;
/** More than fit into a target. */
const MAX_TYPED_WORDS = 200;

/** One run of a program: its parsed arguments, its input, and the machine that it acts on. */
export class Invocation {
  /** Without the subcommand's words. */
  readonly operands: string[];
  /** Undefined until an action says what it prints; then the output is unknown, and derived from its input. */
  stdout: string | undefined;
  /** It only reports, or a policy's description says what it does, so there is no need to guess. */
  settled = false;
  /** Actions ask once for each operand, so the options are gone through once. */
  private given: ReadonlySet<string> | undefined;

  constructor(
    readonly machine: Machine,
    /** The program and the subcommand's words, such as `docker volume rm`. */
    readonly name: string,
    /** Options and operands, without the subcommand's words. */
    readonly args: readonly string[],
    readonly parsed: ParsedArguments,
    /** Undefined when nothing is piped or redirected in. */
    readonly stdin: string | undefined,
    /** The program's name and every argument, in their order. */
    readonly words: readonly string[],
  ) {
    this.operands = parsed.operands.map((operand) => operand.text);
  }

  /** Whether any of these options is given, and not set to false. */
  has(options: string): boolean {
    if (this.parsed.options.length === 0) return false;
    this.given ??= new Set(
      this.parsed.options.filter(({ value }) => value !== "false").map(({ name }) => name),
    );
    const { given } = this;
    return wordsOf(options).some((name) => given.has(name));
  }

  values(options: string): string[] {
    const names = wordsOf(options);
    if (this.parsed.options.length > MANY_OPTIONS) this.machine.trace.spend(this.parsed.options.length);
    const found: string[] = [];
    for (const { name, value } of this.parsed.options)
      if (value !== undefined && names.includes(name)) found.push(value);
    return found;
  }

  /** The last value given. */
  value(options: string): string | undefined {
    return this.values(options).at(-1);
  }

  /** Does `action` as this same command would in another process, and returns what it prints. */
  on(machine: Machine, action: (run: Invocation) => void): string {
    const run = new Invocation(machine, this.name, this.args, this.parsed, this.stdin, this.words);
    action(run);
    return run.stdout ?? derivedFrom(this.stdin ?? "");
  }

  print(text: string): void {
    this.stdout = (this.stdout ?? "") + text;
  }

  /** The content of `paths`, where `-` or no path at all means standard input. */
  readInput(paths: readonly string[], options?: { recursive?: boolean }): string {
    if (paths.length === 0) return this.stdin ?? "";
    const read = (path: string): string =>
      path === "-" || path === "/dev/stdin" ? (this.stdin ?? "") : this.machine.files.read(path, options);
    return paths.map(read).join("");
  }

  /** The command as a target, which is the same whatever its options: `docker volume rm shop_data`. */
  describe(): string {
    return [this.name, ...this.operands.slice(0, 4)].join(" ");
  }

  /** The whole command, for people: `terraform apply -destroy`. */
  typed(): string {
    return this.words
      .slice(0, MAX_TYPED_WORDS)
      .map((word) => (/^$|\s/.test(word) ? `'${word}'` : word))
      .join(" ");
  }

  /** Emits an effect whose target is this command, or `what` it acts on. */
  causes<Kind extends EffectKind>(kind: Kind, facts: EffectFacts[Kind], what?: string): void {
    const named = (command: string) => (what ? `${what} (${command})` : command);
    this.machine.emit(kind, named(this.describe()), facts, named(this.typed()));
  }
}
