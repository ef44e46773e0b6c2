import { throwsAgentSwitch } from "./agent-switches.js";
import { causeOf, needsCause } from "./cause.js";
import { followFile, runCode, runFile } from "./code.js";
import type { Effect, EffectFacts, EffectKind } from "./effect.js";
import { isSecretName, namesCommand, usualValue } from "./environment.js";
import { KnownFiles } from "./file-memory.js";
import { Files } from "./files.js";
import type { Language } from "./languages/language.js";
import type { CodeOptions, ElsewhereOptions, Machine } from "./machine.js";
import { Network } from "./network.js";
import { classify } from "./paths/classify.js";
import { resolvePath } from "./paths/resolve.js";
import { execute } from "./programs/execute.js";
import { CWD, EMPTY_ENVIRONMENT, Scope } from "./scope.js";
import { type Mount, Site } from "./site.js";
import { landingOf } from "./targets/landing.js";
import { loadEnvFile, noteExport, noteUnseen } from "./targets/settings.js";
import { CREDENTIAL, display, ENVIRONMENT, isKnown, isOpaque, showsCredential, UNKNOWN } from "./text.js";
import type { Trace } from "./trace.js";

const MAX_TARGET_LENGTH = 300;

function shown(target: string): string {
  return display(target.length > MAX_TARGET_LENGTH ? target.slice(0, MAX_TARGET_LENGTH) + UNKNOWN : target);
}

/** Runs nothing: it notes each effect in the trace, and hands programs and code to their readers. */
export class TracingMachine implements Machine {
  readonly files: Files = new Files(this);
  readonly network: Network = new Network(this);

  constructor(
    readonly trace: Trace,
    readonly site: Site,
    readonly scope: Scope,
  ) {}

  get cwd(): string {
    return String(this.scope.get(CWD) ?? UNKNOWN);
  }

  get home(): string {
    // Where the variable is unset, shells and libraries look the account up.
    const isUnset = this.scope.get("HOME")?.length === 0;
    return isUnset ? this.site.layout.home : this.variable("HOME");
  }

  changeFolder(path: string): void {
    this.scope.set(CWD, this.files.resolve(path));
    this.noteFolder();
  }

  private noteFolder(): void {
    if (this.site.place === undefined) this.trace.folders.add(this.cwd);
  }

  variable(name: string): string {
    const value = this.lookUp(name);
    if (!isKnown(value)) noteUnseen(this, name);
    return value;
  }

  private lookUp(name: string): string {
    const value = this.scope.get(name);
    if (value !== undefined) return typeof value === "string" ? value : (value[0] ?? "");
    if (name === "PWD") return this.cwd;
    if (this.scope.sometimes(EMPTY_ENVIRONMENT) && !/^(?:HOME|IFS|BASH|SHELL)$/.test(name)) return UNKNOWN;
    if (name === "CLAUDE_PROJECT_DIR" || name === "GITHUB_WORKSPACE")
      return this.site.layout.workspace ?? UNKNOWN;
    if (name === "CS_OPERATOR_TOKEN") this.emit("tamper", "the operator token", {});
    return (
      usualValue(name, this.site.layout.home) ?? (isSecretName(name) ? this.credential(`$${name}`) : UNKNOWN)
    );
  }

  export(name: string, value: string): void {
    this.scope.set(name, value);
    this.scope.export(name);
    noteExport(this, name, value);
    if (throwsAgentSwitch(name, value)) this.emit("tamper", `setting ${name}`, {});
    if (namesCommand(name) && isKnown(value) && value.includes(" "))
      this.runCode("shell", value, { stdin: "" });
  }

  wholeEnvironment(): string {
    this.trace.credential = "every environment variable";
    return ENVIRONMENT;
  }

  credential(name: string): string {
    this.trace.credential = name;
    return CREDENTIAL;
  }

  show(text: string): void {
    if (showsCredential(text)) this.emit("reveal", this.trace.credential, { secrecy: "secret" });
  }

  emit<Kind extends EffectKind>(
    kind: Kind,
    target: string,
    facts: EffectFacts[Kind],
    wording = target,
  ): void {
    this.noteFolder();
    const effect = Object.assign(
      { kind, target: shown(target), span: this.trace.span },
      facts,
    ) as unknown as Effect;
    if (wording !== target) Object.assign(effect, { wording: shown(wording) });
    if (this.site.place !== undefined) effect.place = this.site.place;
    if (needsCause(effect)) effect.cause = causeOf(this, kind);
    const landing = landingOf(this, kind);
    if (landing) effect.landing = landing;
    this.trace.add(effect, isOpaque(target));
  }

  exec(argv: readonly string[], stdin?: string): string {
    return execute(this, argv, stdin);
  }

  runCode(language: Language, code: string, options: CodeOptions = {}): string {
    return runCode(this.process(), language, code, options);
  }

  runFile(language: Language | undefined, path: string, options: CodeOptions = {}): string {
    return runFile(this.process(), language, path, options);
  }

  evaluate(code: string, stdin?: string): string {
    return runCode(this, "shell", code, { stdin });
  }

  source(path: string, options: CodeOptions): string {
    this.trace.sourced.push(path);
    return runFile(this, "shell", path, { ...options, rewrite: loadEnvFile(this, path) });
  }

  follow(path: string, work: (text: string) => string): string | undefined {
    return followFile(this, path, work);
  }

  atExit(code: string): void {
    this.trace.later(() => this.show(this.evaluate(code)));
  }

  fork(): Machine {
    return new TracingMachine(this.trace, this.site, new Scope(this.scope));
  }

  process(): Machine {
    return new TracingMachine(this.trace, this.site, new Scope(this.scope, true));
  }

  elsewhere(place: string, options: ElsewhereOptions = {}): Machine {
    const home = options.home ?? "/home/user";
    const cwd = resolvePath(home, options.cwd ?? home);
    const workspace = options.project ? cwd : undefined;
    const layout = { home, workspace, protectedPaths: [], scratchPaths: [], guardPaths: [] };
    const site = new Site(layout, new KnownFiles(this.site.known.sentTo(place)));
    site.place = display(place);
    site.disposable = options.disposable ?? false;
    site.settings = options.settings;
    site.mounts = options.mounts
      ?.map(({ at, source }): Mount => {
        const volume = { ...layout, workspace: undefined };
        const locate = (rest: string) =>
          source === undefined ? classify(`/volume${at}${rest}`, volume) : this.files.describe(source + rest);
        return {
          at: resolvePath(cwd, at),
          locate,
          host: source === undefined ? undefined : { machine: this, path: source },
        };
      })
      .sort((a, b) => b.at.length - a.at.length);
    const scope = new Scope();
    scope.set(CWD, cwd);
    return new TracingMachine(this.trace, site, scope);
  }
}
