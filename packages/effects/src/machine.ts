import type { EffectFacts, EffectKind } from "./effect.js";
import type { Files } from "./files.js";
import type { Language } from "./languages/language.js";
import type { Network } from "./network.js";
import type { Scope } from "./scope.js";
import type { Site } from "./site.js";
import type { Trace } from "./trace.js";

export interface CodeOptions {
  args?: readonly string[];
  stdin?: string;
  /** Changes a script's text before it is read. */
  rewrite?(code: string): string;
}

export interface ElsewhereOptions {
  cwd?: string;
  home?: string;
  /** `cwd` is a project's folder, as in an application's container. */
  project?: boolean;
  /** Its own files vanish with the command, as in a new container. */
  disposable?: boolean;
  /** Folders that outlive it: a `source` path on this machine, or else a named volume. */
  mounts?: readonly { at: string; source?: string }[];
  settings?: Site["settings"];
}

/** An abstract process. Every reader of shell, program or script turns what it sees into calls on one. */
export interface Machine {
  readonly files: Files;
  readonly network: Network;
  readonly trace: Trace;
  readonly site: Site;
  readonly scope: Scope;
  readonly cwd: string;
  readonly home: string;
  changeFolder(path: string): void;
  /** An environment or shell variable. */
  variable(name: string): string;
  /** Sets a variable for child processes too. Some variables name a command that they will run. */
  export(name: string, value: string): void;
  wholeEnvironment(): string;
  /** Stands for a secret that a program looks up. It becomes an effect once it is shown, saved or sent. */
  credential(name: string): string;
  /** Output that reaches the agent. */
  show(text: string): void;
  emit<Kind extends EffectKind>(kind: Kind, target: string, facts: EffectFacts[Kind], wording?: string): void;
  /** Starts a program, and returns its output. */
  exec(argv: readonly string[], stdin?: string): string;
  /** Runs program text, and returns its output. Text from the network or from nowhere known is an effect. */
  runCode(language: Language, code: string, options?: CodeOptions): string;
  /** Runs a script, by its content if the session or the disk shows it. With no language, its first line says. */
  runFile(language: Language | undefined, path: string, options?: CodeOptions): string;
  /** Runs shell code in this very process, as `eval` does. */
  evaluate(code: string, stdin?: string): string;
  /** Runs a shell script in this very process. */
  source(path: string, options: CodeOptions): string;
  /** Hands `work` the text of a file that holds commands, such as a Makefile, if it can be seen. */
  follow(path: string, work: (text: string) => string): string | undefined;
  /** Judges shell code once the rest of the call has been, with the variables as they are then. */
  atExit(code: string): void;
  /** A subshell or branch: it sees every variable, and keeps its own changes. */
  fork(): Machine;
  process(): Machine;
  /** A process on another host or in a container. */
  elsewhere(place: string, options?: ElsewhereOptions): Machine;
}
