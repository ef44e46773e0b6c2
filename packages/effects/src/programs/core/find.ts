import { UNKNOWN } from "../../text.js";
import { deletes, when } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";

/** One side of a top-level `-o`: what it selects, and what it does with that. */
interface Clause {
  /** Globs below a starting point. With none, it selects by something other than the name. */
  globs: string[];
  /** An alternative in brackets tests no name. */
  anyName: boolean;
  /** A name is tested outside any brackets, so it holds for every alternative. */
  alwaysNamed: boolean;
  narrowed: boolean;
  onlyEmpty: boolean;
  onlyFiles: boolean;

  deletes: boolean;
  prints: boolean;
  commands: string[][];
}

const NARROWING =
  /^-(?:[acm](?:time|min)|newer\w*|size|user|group|[ug]id|perm|inum|links|i?regex|i?lname|samefile)$/;
const BY_NAME = /^-i?(?:name|path|wholename)$/;
const SOME = `?${UNKNOWN}`;

const newClause = (): Clause => ({
  globs: [],
  anyName: false,
  alwaysNamed: false,
  narrowed: false,
  onlyEmpty: false,
  onlyFiles: false,

  deletes: false,
  prints: false,
  commands: [],
});

/** A pair of brackets, and how many globs the clause had when it and its latest alternative began. */
interface Group {
  negated: boolean;
  globsBefore: number;
  alternativeAt: number | undefined;
}

function endAlternative(clause: Clause, group: Group): void {
  const testsName = clause.globs.length > (group.alternativeAt ?? group.globsBefore);
  clause.anyName ||= !group.negated && !testsName;
  clause.onlyEmpty = false;
  group.alternativeAt = clause.globs.length;
}

function parseExpression(args: readonly string[]): Clause[] {
  let clause = newClause();
  const clauses = [clause];
  const groups: Group[] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? "";
    const group = groups.at(-1);
    const negated = args[at - 1] === "!" || args[at - 1] === "-not" || group?.negated === true;
    const hasActed = clause.deletes || clause.commands.length > 0;
    if (word === "(") groups.push({ negated, globsBefore: clause.globs.length, alternativeAt: undefined });
    else if (word === ")") {
      if (group?.alternativeAt !== undefined) endAlternative(clause, group);
      groups.pop();
    } else if (word === "-o" || word === "-or" || word === ",") {
      if (group) endAlternative(clause, group);
      else {
        clause = newClause();
        clauses.push(clause);
      }
    } else if (hasActed && (NARROWING.test(word) || BY_NAME.test(word))) {
      // A test that comes after an action comes too late.
      at++;
    } else if (BY_NAME.test(word)) {
      const pattern = args[++at] ?? "";
      clause.alwaysNamed ||= !negated && !group;
      const glob = pattern.replace(/^(?:\.|\*)?\//, "");
      if (!negated) clause.globs.push(glob);
      // In a path, unlike a name, a last star crosses slashes.
      if (!negated && !/^-i?name$/.test(word) && /[^/]\*$/.test(glob)) clause.globs.push(`${glob}/**`);
    } else if (/^-(?:exec|ok)(?:dir)?$/.test(word)) {
      const start = at + 1;
      while (++at < args.length && args[at] !== ";" && !(args[at] === "+" && args[at - 1] === "{}"));
      clause.commands.push(args.slice(start, at));
    } else if (word === "-type") clause.onlyFiles = args[++at] === "f" && !negated;
    else {
      const holdsNothing = word === "-empty" || (word === "-xtype" && args[at + 1] === "l");
      clause.narrowed ||= NARROWING.test(word);
      clause.onlyEmpty ||= holdsNothing && !negated && !hasActed;
      clause.deletes ||= word === "-delete";
      clause.prints ||= word.startsWith("-print");
    }
  }
  return clauses;
}

function selected(clause: Clause, starts: readonly string[], shallow: boolean): string[] {
  const byName = clause.globs.length > 0 && (clause.alwaysNamed || !clause.anyName);
  const globs = byName ? clause.globs : [...clause.globs, clause.narrowed ? SOME : "*"];
  return starts.flatMap((start) => globs.map((glob) => `${start}/${shallow ? "" : "**/"}${glob}`));
}

function runFor(run: Invocation, command: readonly string[], path: string): void {
  const argv = command.map((word) => word.replaceAll("{}", () => path));
  run.print(run.machine.exec(argv));
}

const find: Action = (run) => {
  const args = run.args.filter((arg, index) => index > 1 || !/^-[HLPEXxsd]$/.test(arg));
  const firstTest = args.findIndex((arg) => /^(?:-.|[(!]$)/.test(arg));
  const given = firstTest < 0 ? args : args.slice(0, firstTest);
  const starts = given.length > 0 ? given : ["."];
  const clauses = parseExpression(args.slice(given.length));
  const acts = clauses.some((clause) => clause.deletes || clause.prints || clause.commands.length > 0);
  const shallow = args[args.indexOf("-maxdepth") + 1] === "1";

  for (const [at, word] of args.entries()) {
    if (/^-f(?:print[0f]?|ls)$/.test(word)) run.machine.files.write(args[at + 1] ?? "");
  }
  for (const clause of clauses) {
    if (clause.onlyEmpty) {
      // Nothing is lost with an empty file, so it is as good as a temporary one.
      for (const command of clause.commands) runFor(run, command, run.machine.files.temporary(""));
      continue;
    }
    const paths = selected(clause, starts, shallow);
    const whole =
      clause.globs.length === 0 && !clause.narrowed && !clause.onlyFiles && !args.includes("-mindepth");
    for (const path of clause.deletes ? (whole ? starts : paths) : [])
      run.machine.files.delete(path, { recursive: whole });
    for (const command of clause.commands) for (const path of paths) runFor(run, command, path);
    if (clause.prints || !acts) run.print(`${paths.join("\n")}\n`);
  }
  run.print("");
};

const fd: Action = (run) => {
  const start = run.args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  const words = run.parsed.operands.filter(({ index }) => start < 0 || index < start).map(({ text }) => text);
  const [pattern = "", ...folders] = words;
  const literal = pattern.replace(/^\^|\$$|\\/g, "");
  const byName = pattern === "" || pattern === "." ? "*" : literal.startsWith(".") ? `*${literal}` : literal;
  const extensions = run.values("-e --extension").map((extension) => `*.${extension}`);
  const clause = { ...newClause(), globs: extensions.length > 0 ? extensions : [byName] };
  const paths = selected(clause, folders.length > 0 ? folders : ["."], false);
  const command = start < 0 ? ["echo"] : run.args.slice(start + 1).filter((word) => word !== ";");
  for (const path of paths)
    runFor(run, command.some((word) => word.includes("{}")) ? command : [...command, "{}"], path);
};

export const FIND_PROGRAMS: readonly Program[] = [
  { names: "find gfind", style: "words", always: find },
  {
    names: "fdupes jdupes",
    does: when(
      "-d --delete",
      deletes((run) => run.operands.map((folder) => `${folder}/**/${SOME}`)),
    ),
  },
  {
    names: "tmpwatch tmpreaper",
    dryRun: { tmpreaper: "-t --test" },
    does: deletes((run) => run.operands.slice(1).map((folder) => `${folder}/**/${SOME}`)),
  },
  { names: "fd fdfind", values: "-e -t -d -E --extension --type --max-depth --exclude", always: fd },
];
