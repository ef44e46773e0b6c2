import type { Language } from "../../languages/language.js";
import { baseName } from "../../paths/resolve.js";
import { derivedFrom, SHELL_OUTPUT, UNKNOWN } from "../../text.js";
import { all, operandsFrom, reads, startsSession, unless, when, writes } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { judgeByWords } from "../unlisted.js";
import { rewritten } from "./lines.js";
import { readNames } from "./names-only.js";

/** Scripts that are a framework's command line, and have their own entry. */
const FRAMEWORK_SCRIPTS = new Set([
  "manage.py",
  "artisan",
  "console",
  "rails",
  "rake",
  "clawsentry",
  "clawsentry.js",
  "clawsentry.mjs",
  "clawsentry-gateway.mjs",
  "clawsentry-harness.cjs",
]);

/** Runs the script that the first operand names, or else standard input, or else waits for a person. */
function runsScript(language: Language, words?: (run: Invocation) => readonly string[]): Action {
  return (run) => {
    const { machine, stdin } = run;
    const [script, ...args] = words?.(run) ?? run.operands;
    if (script === undefined || script === "-") {
      if (stdin !== undefined) return run.print(machine.runCode(language, stdin, { args }));
      startsSession(run);
      return run.print(UNKNOWN + SHELL_OUTPUT);
    }
    if (/^https?:\/\//.test(script))
      return run.print(machine.runCode(language, machine.network.fetch(script)));
    const followed = machine.trace.scripts.length;
    if (FRAMEWORK_SCRIPTS.has(baseName(script)))
      return run.print(machine.exec([baseName(script), ...args], stdin));
    run.print(machine.runFile(language, script, { args, stdin }));
    if (machine.trace.scripts.length === followed)
      judgeByWords(machine, baseName(script), args, { unlisted: true });
  };
}

function runsInline(language: Language, options: string, otherwise = runsScript(language)): Action {
  const inline: Action = (run) => {
    const code = run.values(options).join("\n");
    run.print(run.machine.runCode(language, code, { args: run.operands, stdin: run.stdin }));
  };
  return when(options, inline, otherwise);
}

/** `ruby -v` prints its version, and `ruby -v x.rb` runs the script as well. */
const unlessVersion = (action: Action): Action =>
  unless((run) => run.args.length === 1 && run.has("-v -V"), action);

const shell: Action = (run) => {
  if (run.has("-n") && !run.operands.some((word) => /^\+\w*n/.test(word))) return;
  // `+x` and `+o name` turn options off, and read as operands.
  const start = run.operands.findIndex(
    (word, index) => !/^[+-]./.test(word) && !/^[+-]o$/.test(run.operands[index - 1] ?? ""),
  );
  const words = start < 0 ? [] : run.operands.slice(start);
  const inline = run.has("-c --command") || run.operands.slice(0, Math.max(0, start)).includes("-c");
  if (!inline) return runsScript("shell", () => (run.has("-s") ? ["-", ...words] : words))(run);
  const [code = "", zero = run.name, ...args] = words;
  const child = run.machine.fork();
  child.export("0", zero);
  run.print(child.runCode("shell", code, { args, stdin: run.stdin }));
};

/** Modules that run the script which follows them. */
const RUNS_SCRIPT = /^(?:pdb|cProfile|profile|trace|runpy)$/;

const pythonModule: Action = (run) => {
  const { machine, operands, stdin } = run;
  const module = run.value("-m") ?? "";
  const path = `${module.replaceAll(".", "/")}.py`;
  const script = RUNS_SCRIPT.test(module) ? operands.findIndex((word) => word.endsWith(".py")) : -1;
  if (script >= 0) run.print(machine.exec(["python", ...operands.slice(script)], stdin));
  else if (machine.files.wasWritten(path))
    run.print(machine.runFile("python", path, { args: operands, stdin }));
  run.print(machine.exec([module, ...operands], stdin));
};

/** With `-n` or `-p` the operands are input files, and with `-i` they are edited. */
const oneLiner: Action = (run) => {
  const output = run.machine.runCode("generic", run.values("-e -E").join("\n"), {
    args: run.operands,
    stdin: run.stdin,
  });
  if (run.has("-i")) writes(operandsFrom(0), "edit")(run);
  else run.print(output + (run.has("-n -p") ? rewritten(run.readInput(run.operands)) : ""));
};

/** After the script's name, `-c` is the script's own. */
const onlyChecksSyntax = ({ args }: Invocation): boolean => /^-w?cw?$/.test(args[0] ?? "");

const awk: Action = (run) => {
  const file = run.value("-f --file");
  const [code = "", ...rest] = run.operands;
  const paths = (file === undefined ? rest : run.operands).filter((word) => !/^\w+=/.test(word));
  if (file !== undefined) run.machine.runFile("generic", file);
  else if (/system|getline|ENVIRON|[|>]\s*"/.test(code))
    run.print(run.machine.runCode("generic", code, { stdin: run.stdin }));
  if (run.value("-i") === "inplace") return writes(() => paths, "edit")(run);
  const namesOnly = run.value("-F") === "=" && /\$1\b/.test(code) && !/\$[02-9N(]|print\s*[;}]/.test(code);
  run.print(derivedFrom(namesOnly ? readNames(run, paths) : run.readInput(paths)));
};

const NODE_VALUES =
  "-e -p -r -C --eval --print --require --import --loader --env-file --conditions --input-type";
/** Node finds `job.js` under the name `job`, and `tsx watch` takes a script as `tsx` does. */
function nodeScript({ name, operands, machine }: Invocation): readonly string[] {
  const [script, ...args] = name === "tsx" && operands[0] === "watch" ? operands.slice(1) : operands;
  if (script === undefined) return [];
  return [
    !script.includes(".") && machine.files.wasWritten(`${script}.js`) ? `${script}.js` : script,
    ...args,
  ];
}

const preloads: Action = (run) => {
  for (const path of run.values("-r --require --import")) {
    if (run.machine.files.wasWritten(path)) run.machine.runFile("javascript", path);
  }
};
const node = all(
  preloads,
  runsInline("javascript", "-e -p --eval --print", unless("--test", runsScript("javascript", nodeScript))),
);

/** Source in another language is read for the calls that delete or spawn, once the session has written it. */
const runsSource: Action = (run) => {
  const { machine } = run;
  for (const path of [...run.values("-jar"), ...run.operands.slice(0, 1)]) {
    if (!machine.files.wasWritten(path)) continue;
    run.print(
      machine.trace.leniently(() => machine.runFile("generic", path, { args: run.operands.slice(1) })) ??
        UNKNOWN,
    );
  }
};
/** The jars and main classes of programs that have their own entry. */
const JAVA_TOOL =
  /^(?:org\.)?(flyway|liquibase)(?:db\.commandline\.|\.integration\.commandline\.|(?:-commandline|-core)?[-\d.]*\.jar$)/;
/** Any other jar or class is a program that no table describes. */
const runsJava: Action = (run) => {
  const [name, ...args] = [...run.values("-jar").map(baseName), ...run.operands];
  const isJUnit = /junit|testng|scalatest/i.test(name ?? "");
  const tool = JAVA_TOOL.exec(name ?? "")?.[1];
  if (tool) run.machine.exec([tool, ...args], run.stdin);
  else if (name !== undefined && !isJUnit) judgeByWords(run.machine, name, args, { unlisted: true });
};
/** `node -pe code` clusters two options that share one value. */
const nodeClustered: Action = (run) =>
  run.value("-p") === "e"
    ? run.print(run.machine.exec([run.name, "-e", ...run.operands], run.stdin))
    : node(run);

export const INTERPRETER_PROGRAMS: readonly Program[] = [
  {
    names: "sh bash zsh dash ksh ash mksh fish csh tcsh rbash",
    values: "-o -O --rcfile --init-file",
    stopAtOperand: true,
    does: shell,
  },
  {
    names: "python py pypy ipython pythonw",
    values: "-c -m -W -X",
    lastOptions: "-c -m",
    stopAtOperand: true,
    dryRun: "-V -h",
    does: when("-m", pythonModule, runsInline("python", "-c")),
  },
  {
    names: "java",
    style: "words",
    values: "-jar -cp -classpath -class-path -p -module-path -add-modules -add-opens",
    lastOptions: "-jar",
    stopAtOperand: true,
    does: all(runsSource, runsJava),
  },
  { names: "go", style: "words", commands: { run: runsSource } },
  {
    names: "coverage",
    commands: {
      run: {
        values: "-m --source --rcfile --include --omit",
        lastOptions: "-m",
        stopAtOperand: true,
        does: when("-m", pythonModule, runsScript("python")),
      },
    },
  },
  { names: "json.tool", does: reads((run) => run.operands.slice(0, 1)) },
  {
    names: "node nodejs tsx ts-node zx",
    values: NODE_VALUES,
    stopAtOperand: true,
    dryRun: "-v -h -c --check",
    does: when("--run", (run) => run.machine.exec(["npm", "run", ...run.operands]), nodeClustered),
  },
  {
    names: "deno",
    values: "-c --config",
    commands: {
      eval: (run) => run.print(run.machine.runCode("javascript", run.operands[0] ?? "")),
      "run|serve": { stopAtOperand: true, does: runsScript("javascript") },
      task: {
        stopAtOperand: true,
        does: (run) => run.print(run.machine.exec(["npm", "run", "--", ...run.operands])),
      },
    },
    does: when((run) => /[./]/.test(run.operands[0] ?? ""), runsScript("javascript")),
  },
  {
    names: "perl ruby",
    values: "-e -E -I -M -m -r -F",
    does: unlessVersion(when("-e -E", oneLiner, unless(onlyChecksSyntax, runsScript("generic")))),
  },
  {
    names: "php",
    values: "-r -d -c -S -t -f",
    stopAtOperand: true,
    dryRun: "-v -l -m -i -h -S --ini --modules --info --syntax-check --server --rf --rc --re --rz --ri",
    does: runsInline(
      "generic",
      "-r",
      // After `--` come the arguments of the script on standard input.
      runsScript("generic", (run) =>
        [run.value("-f") ?? (run.parsed.beforeDashes === 0 ? "-" : []), run.operands].flat(),
      ),
    ),
  },
  {
    names: "lua luajit rscript r julia osascript tclsh expect groovy elixir swift raku guile racket jruby",
    values: "-e -c -l --eval",
    stopAtOperand: true,
    does: unlessVersion(runsInline("generic", "-e -c --eval")),
  },
  { names: "awk gawk mawk nawk", values: "-F -v -f -i --file", stopAtOperand: true, does: awk },
];
