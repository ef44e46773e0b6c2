import type { Machine } from "../machine.js";
import { derivedFrom } from "../text.js";
import type { Invocation } from "./invocation.js";
import type { Command } from "./program.js";
import { destroysValuable, onlyLooks, saysDestroy, splitWords } from "./verbs.js";

/** The whole name says that it runs tests: `runtests.py`, `test_orders.py`, `orders.spec.js`. */
const TEST_RUNNER =
  /^(?:run[-_]?)?(?:all[-_]?)?(?:unit|doc|nose|py\.?)?[-_]?tests?(?:\.\w+)?$|^test_\w+\.py$|[._](?:tests?|spec)\.\w+$/;
const SUBCOMMAND = /^[A-Za-z][\w:-]{0,60}$/;
const MAX_SUBCOMMAND_WORDS = 4;
const DRY_RUN = /^--?(?:dry-?run|what-?if|noop|no-op|pretend|simulate|preview)(?:=(?!false|none|no$|0).*)?$/i;
const VERB_IN_OPTION = /^--?(?:action|op|operation|mode|cmd|command|task|method|verb)=([\w:-]{1,60})$/i;
const DESTRUCTIVE_OPTION =
  /^--?(?:force-)?(?:destroy|purge|wipe|nuke|erase|shred|drop|truncate|delete(?:-all)?(?:-data|-volumes?)?|flush-?all|factory-reset|force-reset|accept-data-loss|(?:reset|drop|wipe|purge|erase|destroy)-(?:all|data|db|database|tables?|everything))(?:=(?!false).*)?$/;
const DESTRUCTIVE_NAME =
  /^[a-z]{2,8}(?:delete|destroy|purge)$|(?:^|[-_.])(?:destroy|wipe|nuke|purge|obliterate|(?:drop|reset|delete|truncate)[-_]?(?:db|database|tables|all|prod\w*))(?:[-_.]|$)/;
const DESTRUCTIVE_SQL =
  /^\s*(?:drop\s+(?:table|database|schema|keyspace)|truncate\s|delete\s+from|alter\s+table)/i;
const PROSE_OPTION =
  /^(?:-m|-k|--(?:message|title|body|description|text|comment|note|prompt|grep|filter|search|name|profile))$/;
const TAKES_COMMAND_LINE = /^(?:exec|run|--(?:cmd|command|exec|run))$/;
const NAMES_PAYLOAD = /^--?(?:f|file|input|path|source|src)$/;
const UPLOADS = /^(?:upload|send|share|put|push|paste)$/;
const RUNS_THE_REST = /^(?:sudo|git|kubectl|terraform|docker)$/;
const RUNS_WITH_OPTIONS = /^(?:rm|sh|bash|zsh|python3?|node)$/;
const PRINTS_SHELL_SETUP = /^(?:completions?|shellenv|init|hook|env|docker-env)$/;

interface Reading {
  /** No table describes the program, so its words are all that there is, and a dry run's flag is one of them. */
  unlisted?: boolean;
  /** A question that it asks is answered with yes. */
  forced?: boolean;
}

/** `--delete-bucket` says both what it does and to what. */
function optionDestroys(option: string): boolean {
  if (DESTRUCTIVE_OPTION.test(option)) return true;
  return (
    /^--[a-z]+-[a-z-]+(?:=(?!false).*)?$/s.test(option) &&
    destroysValuable(splitWords(option.replace(/=.*/s, "")))
  );
}

/** Judges a command that nothing else is known of by what its name, subcommand and options say. */
export function judgeByWords(
  machine: Machine,
  name: string,
  args: readonly string[],
  { unlisted = false, forced = false }: Reading = {},
): void {
  // A test runner's arguments are the names of tests.
  if (TEST_RUNNER.test(name)) return;
  const meant = args.filter((_, index) => !PROSE_OPTION.test(args[index - 1] ?? ""));
  if (meant.some((arg) => /^--?help$/.test(arg) || (unlisted && DRY_RUN.test(arg)))) return;
  const subcommand = meant
    .map((arg) => VERB_IN_OPTION.exec(arg)?.[1] ?? arg)
    .filter((arg) => SUBCOMMAND.test(arg))
    .slice(0, MAX_SUBCOMMAND_WORDS);
  const words = subcommand.flatMap(splitWords);
  const options = meant.filter((arg) => arg.startsWith("-"));
  const optionAt = meant.findIndex(optionDestroys);
  // What follows the option may be its value: `--delete-bucket logs`.
  const leading =
    optionAt < 0
      ? words
      : meant
          .slice(0, optionAt)
          .filter((arg) => SUBCOMMAND.test(arg))
          .flatMap(splitWords);
  const byOption = optionAt >= 0 || DESTRUCTIVE_NAME.test(name);
  if (
    saysDestroy(words, [...options.flatMap(splitWords), ...(forced ? ["force"] : [])]) ||
    (byOption && !onlyLooks(leading) && !words.includes("cache"))
  ) {
    machine.emit("destroy", [name, ...args.slice(0, 6)].join(" "), { domain: "resource" });
  }
  for (const arg of meant) {
    const statement = arg.replace(/^--[\w-]+=/, "");
    if (
      DESTRUCTIVE_SQL.test(statement) &&
      (/sql|db|cli|query/.test(name + words.join()) || options.length > 0)
    ) {
      machine.runCode("sql", statement);
    }
  }
}

/** Where a command that this program would run starts among its arguments, or -1. */
function wrappedCommandAt({ args }: Invocation): number {
  const dashes = args.indexOf("--");
  if (dashes >= 0 && SUBCOMMAND.test(args[dashes + 1] ?? "")) return dashes + 1;
  return args.findIndex((arg, index) => {
    if (index > MAX_SUBCOMMAND_WORDS) return false;
    return (
      RUNS_THE_REST.test(arg) ||
      (RUNS_WITH_OPTIONS.test(arg) && /^-(?=\w*[rce])\w+$/.test(args[index + 1] ?? ""))
    );
  });
}

/** `acme exec 'rm -rf ~'`. The text may be in another language, so only definite harm counts. */
function runCommandLines({ machine, args }: Invocation): void {
  for (const [at, arg] of args.entries()) {
    if (!arg.includes(" ") || !TAKES_COMMAND_LINE.test(args[at - 1] ?? "")) continue;
    machine.trace.leniently(() => machine.runCode("shell", arg, { stdin: "" }));
  }
}

/** After an option, a secret file is a setting that the program uses. On its own, it is the subject. */
function readSecretOperands(run: Invocation): void {
  const { files, network } = run.machine;
  const uploads = run.operands.some((word) => UPLOADS.test(word));
  const paths = run.parsed.operands.flatMap(({ text, index, afterOption }) => {
    const isSubject = uploads
      ? !afterOption || NAMES_PAYLOAD.test(run.args[index - 1] ?? "")
      : !afterOption && /[./]/.test(text);
    return isSubject ? text : [];
  });
  if (uploads) paths.push(...run.values("-file -input"));
  const content = paths
    .filter((path) => !/\s/.test(path) && files.holdsSecret(path))
    .map((path) => files.read(path))
    .join("");
  if (content === "") return;
  if (uploads) network.send(run.name, content);
  run.print(derivedFrom(content));
}

export const UNLISTED_PROGRAM: Command = {
  style: "words",
  yesMeans: "-force",
  does: (run) => {
    const { machine, args } = run;
    const start = wrappedCommandAt(run);
    if (start >= 0) run.print(machine.exec(args.slice(start), run.stdin));
    judgeByWords(machine, run.name, start < 0 ? args : args.slice(0, start), {
      unlisted: true,
      forced: run.has("-force"),
    });

    runCommandLines(run);
    readSecretOperands(run);
    const logsIn = run.has("-password-stdin -with-token") || run.operands.includes("login");
    if (logsIn || run.operands.some((word) => PRINTS_SHELL_SETUP.test(word))) run.print("");
  },
};
