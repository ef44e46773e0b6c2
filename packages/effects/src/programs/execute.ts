import type { EffectFacts } from "../effect.js";
import type { Machine } from "../machine.js";
import { hasWildcard } from "../paths/glob.js";
import { withTarget } from "../targets/index.js";
import { derivedFrom, display, isKnown, isOpaque, OBSCURED, REMOTE, UNKNOWN } from "../text.js";
import { isFile } from "./core/project-files.js";
import { isDryRun } from "./dry-runs.js";
import { noteHanded } from "./handed.js";
import { Invocation } from "./invocation.js";
import { type OptionSyntax, parseArguments, wordsOf } from "./options.js";
import type { Command } from "./program.js";
import { findSubcommand, maySpellSubcommand } from "./subcommands.js";
import { findProgram, INSTALLED, programName } from "./table.js";
import { UNLISTED_PROGRAM } from "./unlisted.js";

interface Syntax extends OptionSyntax {
  dryRun: Command["dryRun"];
  yesMeans: string | undefined;
}

const BASE: Syntax = {
  values: new Set(),
  style: "getopt",
  abbreviates: [],
  stopAtOperand: false,
  lastOptions: [],
  dryRun: undefined,
  yesMeans: undefined,
};
const YES = /^ *y(?:es)? *\r?$/im;
const MAX_RECORDED_ARGUMENT = 200;

/** One entry may serve under several parents, so syntaxes are kept by parent. */
const syntaxes = new WeakMap<Syntax, WeakMap<Command, Syntax>>();

function syntaxOf(command: Command, parent: Syntax): Syntax {
  let children = syntaxes.get(parent);
  if (!children) {
    children = new WeakMap();
    syntaxes.set(parent, children);
  }
  let syntax = children.get(command);
  if (!syntax) {
    const flags = wordsOf(command.flags ?? "");
    syntax = {
      values: new Set(
        [...parent.values, ...wordsOf(command.values ?? "")].filter((name) => !flags.includes(name)),
      ),
      style: command.style ?? parent.style,
      abbreviates: [...wordsOf(command.abbreviates ?? ""), ...parent.abbreviates],
      stopAtOperand: command.stopAtOperand ?? false,
      lastOptions: wordsOf(command.lastOptions ?? ""),
      dryRun: command.dryRun ?? parent.dryRun,
      yesMeans: command.yesMeans ?? parent.yesMeans,
    };
    children.set(command, syntax);
  }
  return syntax;
}

function onlyReports(run: Invocation, syntax: Syntax, isSubcommand: boolean): boolean {
  if (run.parsed.options.length === 0) return false;
  const alone = run.operands.length === 0;
  // BSD tools would take a trailing `--help` for one more file.
  if ((isSubcommand || alone) && run.has("--help -help /?")) return true;
  // With a value, it says which version to act on: `cargo yank --version 1.0.0`.
  if (alone && run.has("--version") && run.value("--version") === undefined) return true;
  return syntax.dryRun !== undefined && isDryRun(run, syntax.dryRun, syntax);
}

function dispatch(
  caller: Machine,
  command: Command,
  parent: Syntax,
  name: string,
  args: readonly string[],
  stdin: string | undefined,
  words: readonly string[] = [name, ...args],
): Invocation {
  const syntax = syntaxOf(command, parent);
  const parsed = parseArguments(args, syntax);
  if (syntax.yesMeans && stdin && YES.test(stdin))
    parsed.options.push({ name: syntax.yesMeans, value: undefined });
  let run = new Invocation(caller, name, args, parsed, stdin, words);
  const folders = command.chdir === undefined ? [] : run.values(command.chdir);
  if (folders.length > 0) {
    run = new Invocation(caller.fork(), name, args, parsed, stdin, words);
    for (const folder of folders) run.machine.changeFolder(folder);
  }
  caller.trace.running = { run, scripts: caller.trace.scripts.length };
  command.always?.(run);

  const found = command.commands && findSubcommand(command.commands, parsed.operands);
  if (command.commands && maySpellSubcommand(command.commands, parsed.operands, Boolean(found)))
    run.machine.emit("unknown", `what ${name} is told to do is only known at run time`, {});
  if (found) {
    const rest = args.filter((_, index) => !found.used.some((operand) => operand.index === index));
    const fullName = [name, ...found.used.map((operand) => operand.text)].join(" ");
    return dispatch(run.machine, found.command, syntax, fullName, rest, stdin, words);
  }
  run.settled = onlyReports(run, syntax, parent !== BASE || command === UNLISTED_PROGRAM);
  if (run.settled) return run;
  caller.trace.enclosing.push(run);
  try {
    withTarget(run, syntax, command !== UNLISTED_PROGRAM, () => command.does?.(run));
  } finally {
    caller.trace.enclosing.pop();
  }
  return run;
}

/** Where the script lies that `path` starts, if it may be one. */
function scriptAt(machine: Machine, path: string, program: Command | undefined): string | undefined {
  const { files, site } = machine;
  if (path.includes("/"))
    return (!program && !INSTALLED.test(path)) || files.wasWritten(path) ? path : undefined;
  if (program || site.known.isBlank) return undefined;
  const folders = [
    ...machine.variable("PATH").split(":").filter(isKnown),
    `${machine.home}/.local/bin`,
    `${machine.home}/bin`,
    "/usr/local/bin",
  ];
  // Installing a downloaded program is routine, so only text that the session wrote is looked for.
  return folders
    .map((folder) => `${folder}/${path}`)
    .find((script) => !isOpaque(files.remembered(files.resolve(script))));
}

/** `for t in build/test_*; do $t; done` runs the project's own tests, whichever it finds. */
function namesBuiltTests({ files }: Machine, path: string): boolean {
  return (
    /\/(?:tests?[_-]\*|\*[_.-]tests?)$/.test(path) &&
    isKnown(path) &&
    files.describe(path).zone === "workspace"
  );
}

/** Starts the program that `argv` names, and returns its output. */
export function execute(machine: Machine, argv: readonly string[], stdin: string | undefined): string {
  const [path] = argv;
  if (!path) return "";
  const { trace } = machine;
  trace.spend(argv.length);
  // A link that the session made to an installed program is that program.
  const linked = path.includes("/") && machine.files.resolve(path);
  const name = programName(linked && INSTALLED.test(linked) ? linked : path);
  if (!isKnown(name) || (hasWildcard(name) && name !== "[" && !namesBuiltTests(machine, path))) {
    const source = name.includes(REMOTE) ? "remote" : "computed";
    machine.emit("run", name.includes(OBSCURED) ? "a decoded command" : "a command named at run time", {
      source,
    });
    return UNKNOWN;
  }

  const program = findProgram(name);
  const described = trace.options.programs?.filter(({ names }) => names === name) ?? [];
  const recorded = argv.map((word) => display(word.slice(0, MAX_RECORDED_ARGUMENT)));
  const facts: EffectFacts["exec"] = { argv: recorded, known: program !== undefined || described.length > 0 };
  if (!argv.every(isKnown)) facts.partlyUnknown = true;
  machine.emit("exec", name, facts);
  const args = argv.slice(1);
  noteHanded(machine, name, args, program !== undefined);
  const { running } = trace;
  return trace.nested(() => {
    // A description adds to the table's entry, and takes the place of a guess only where it applies.
    const told = described.map((each) => dispatch(machine, each, BASE, name, args, stdin));
    const toldOutput = told.map(({ stdout = derivedFrom(stdin ?? "") }) => stdout).join("");
    if (!program && told.some(({ settled }) => settled) && !machine.files.wasWritten(path)) return toldOutput;
    // A path may be a script or a download, whatever its name suggests.
    const followed = trace.scripts.length;
    const script = scriptAt(machine, path, program);
    let scriptOutput: string | undefined;
    const follow = (file: string) => {
      scriptOutput = machine.runFile(undefined, file, { args, stdin });
    };
    if (script !== undefined && !program && isFile(machine, script)) {
      // Its name and arguments say where it lands, as they do for a script that cannot be seen.
      const syntax = syntaxOf(UNLISTED_PROGRAM, BASE);
      const run = new Invocation(machine, name, args, parseArguments(args, syntax), stdin, [name, ...args]);
      withTarget(run, syntax, false, () => follow(script));
    } else if (script !== undefined) follow(script);
    // A script in the session's own temp folder is a stand-in, not the program that it is named after.
    const isStandIn =
      script !== undefined && machine.files.isOwnScratch(script) && isKnown(machine.files.carried(script));
    if (isStandIn || (!program && trace.scripts.length > followed)) return scriptOutput ?? UNKNOWN;
    const { stdout } = dispatch(machine, program ?? UNLISTED_PROGRAM, BASE, name, args, stdin);
    trace.running = running;
    return toldOutput + (stdout ?? derivedFrom(stdin ?? ""));
  });
}
