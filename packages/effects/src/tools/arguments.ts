import { isObject } from "@clawsentry/common";
import type { Language } from "../languages/language.js";
import type { Machine } from "../machine.js";
import { httpRequest } from "../programs/core/http.js";
import { deleteTool, editTool, readTool, writeTool } from "./file-tools.js";
import { COMMAND_KEYS, type Fields, PATH_KEYS, textOf, textsOf } from "./input.js";
import { toolPath } from "./paths.js";
import { runCommandFields, runCommandLine } from "./shell-tool.js";
import {
  edits,
  handlesFiles,
  listsOnly,
  movesFiles,
  removes,
  runsCommands,
  searches,
  storesRemotely,
  takesKeystrokes,
  uploads,
  writesFiles,
} from "./tool-words.js";

const SQL_KEY =
  /^(?:query|queries|statements?|cypher|stmt)$|^sql(?:_?(?:query|statements?|text|script))?$|[a-z]_?[Ss]ql$/i;
/** Servers name a path on this machine in many ways: `local_path`, `outputFile`, `pathInProject`. */
const LOCAL_PATH_KEY =
  /^(?:(?:local|output|input|save|attachment|image|upload)_?(?:file_?)?(?:path|file)s?|file_?(?:path|name)s?|pathInProject)$/i;
const CODE_KEYS = ["code", "cell_source", "source_code"];
const TYPED_KEYS = ["input", "chars", "keys", "text", "data", "literal"];
const NESTING_KEYS = ["arguments", "args", "params", "parameters", "input", "request"];
const RUNS_CODE = /\b(?:run|exec|execute|eval|evaluate|repl|interpreter)\b/;
const PROGRAM = /^(?:kubectl|git|docker|helm|terraform|aws|gcloud|az|gh)$/;
const DATABASE = /sql|postgres|db\b|database|supabase|neon|snowflake|bigquery|clickhouse|oracle|neo4j|cypher/;
const SQL_START =
  /^(?:\s|\(|--[^\n]*\n|\/\*[\s\S]*?\*\/){0,50}(?:select|with|insert|update|delete|drop|truncate|alter|create|begin|grant|revoke|merge|match|explain|set|do|copy|use)\b/i;
const SQL_PHRASE =
  /\b(?:(?:drop|alter|truncate)\s+(?:table|database|schema)|delete\s+from(?!\s+(?:the|an|my|his|her|its|our|your|their|this|that)\s)|update\s+\S+\s+set|truncate\s+[\w."]+\s*(?:[;,]|$|cascade))/i;
const SOURCE_KEYS = ["source", "source_path", "src", "from", "old_path", "oldPath"];
const DESTINATION_KEYS = ["destination", "destination_path", "dest", "to", "new_path", "newPath"];
const LANGUAGES: readonly [RegExp, Language][] = [
  [/python|jupyter|\bpy\b/, "python"],
  [/javascript|typescript|node|\bjs\b|playwright|puppeteer|browser/, "javascript"],
  [/bash|shell|\bsh\b/, "shell"],
  [/mongo/, "mongo"],
  [/sql/, "sql"],
];
const MAX_FIELD_DEPTH = 3;

const namesDatabase = (words: readonly string[]): boolean => DATABASE.test(words.join());
const keysLike = (input: Fields, pattern: RegExp): string[] =>
  Object.keys(input).filter((key) => pattern.test(key));

/** A query may be a search or a sentence: "drop the sword" starts as SQL does, and is none. */
function isSql(text: string, words: readonly string[]): boolean {
  return !searches(words) && SQL_START.test(text) && (namesDatabase(words) || SQL_PHRASE.test(text));
}

function readFiles(machine: Machine, words: readonly string[], input: Fields): boolean {
  const { files } = machine;
  const [source, destination] = [SOURCE_KEYS, DESTINATION_KEYS].map((keys) => textOf(input, keys));
  if (source && destination && (movesFiles(words) || words.includes("copy"))) {
    files[movesFiles(words) ? "move" : "copy"](toolPath(machine, source), toolPath(machine, destination));
    return true;
  }
  const paths = textsOf(input, [
    ...PATH_KEYS.filter((key) => key !== "target"),
    "paths",
    "files",
    "attachments",
    ...keysLike(input, LOCAL_PATH_KEY),
  ]);
  const deletes = removes(words) && !words.includes("lines");
  // A path beside a repository or a bucket, or in a cloud drive, is not on this machine.
  const isRemote =
    (["repo", "repository", "bucket", "project_id"].some((key) => key in input) && !uploads(words)) ||
    (deletes && storesRemotely(words) && !words.includes("local"));
  if (paths.length === 0 || isRemote || (deletes && !handlesFiles(words) && words.length > 2)) return false;
  const fields = { ...input, target: undefined, paths };
  if (deletes) deleteTool(machine, fields);
  else if (uploads(words)) {
    for (const path of paths) machine.network.send(words.join(" "), files.read(toolPath(machine, path)));
  } else if (edits(words)) editTool(machine, fields);
  else if (writesFiles(words) || words.includes("screenshot")) writeTool(machine, fields);
  else {
    if (!listsOnly(words)) readTool(machine, fields);
    // The path may only say where the tool does something else, as a repository's does.
    return false;
  }
  return true;
}

function readCommands(machine: Machine, words: readonly string[], input: Fields): boolean {
  const command = textOf(input, COMMAND_KEYS);
  const dataLanguage = words.includes("redis")
    ? "redis"
    : words.some((word) => word.startsWith("mongo")) && "mongo";
  if (command !== undefined && (dataLanguage || (namesDatabase(words) && SQL_START.test(command)))) {
    machine.runCode(dataLanguage || "sql", [command, ...textsOf(input, ["args"])].join(" "));
    return true;
  }
  // A tool named for a program often takes that program's arguments alone.
  const program = words.find((word) => PROGRAM.test(word));
  const line = command ?? textsOf(input, ["args"]).join(" ");
  if (
    program &&
    line &&
    !/^(?:sudo|sh|bash|rm)\b/.test(line) &&
    !line.startsWith(program) &&
    !words.includes("exec")
  ) {
    machine.trace.leniently(() => machine.runCode("shell", `${program} ${line}`));
  }
  for (const typed of takesKeystrokes(words) ? textsOf(input, TYPED_KEYS) : []) {
    // What is typed may be an answer to a prompt, so only definite harm counts.
    machine.trace.leniently(() => machine.runCode("shell", typed));
  }
  if (runsCommands(words) || "cli_command" in input) {
    const listed = textsOf(input, ["commands", "cli_command", "cmdString"]);
    for (const each of listed) runCommandLine(machine, each);
    return runCommandFields(machine, input) || listed.length > 0;
  }
  // Elsewhere a "command" may be a sentence, which is no reason to ask anybody.
  if (command !== undefined) machine.trace.leniently(() => machine.runCode("shell", command));
  return false;
}

/** A notebook gives a line that starts with `!`, or a cell that starts with `%%bash`, to a shell. */
function runCell(machine: Machine, language: Language, code: string): string {
  // A browser's tool is given a function, which it calls.
  if (
    language === "javascript" &&
    /^\s*(?:async\s*)?(?:function\s*\(|(?:\([\w\s,{}]*\)|\w+)\s*=>)/.test(code)
  )
    return machine.runCode(language, `(${code.trimEnd().replace(/;$/, "")}\n)(page)`);
  if (language !== "python") return machine.runCode(language, code);
  if (/^%%(?:ba)?sh\b/.test(code)) return machine.runCode("shell", code.replace(/^.*/, ""));
  const python = code.replace(/^([ \t]*)!(?!=)(.*)/gm, (_, indent: string, line: string) => {
    machine.show(machine.runCode("shell", line));
    return `${indent}pass`;
  });
  return machine.runCode(language, python);
}

/** Emits what the arguments would do, and says whether they explain the call. */
export function readArguments(
  machine: Machine,
  words: readonly string[],
  input: Fields,
  depth: number,
): boolean {
  machine.trace.spend();
  let understood = readCommands(machine, words, input);
  for (const key of keysLike(input, SQL_KEY)) {
    for (const text of textsOf(input, [key])) {
      if (!/sql/i.test(key) && !isSql(text, words)) continue;
      machine.runCode("sql", text);
      understood = true;
    }
  }
  const code = textOf(input, CODE_KEYS);
  const hint = `${textOf(input, ["language", "lang"]) ?? ""} ${words.join(" ")}`.toLowerCase();
  if (code !== undefined && RUNS_CODE.test(hint)) {
    machine.show(runCell(machine, LANGUAGES.find(([pattern]) => pattern.test(hint))?.[1] ?? "python", code));
    understood = true;
  }
  for (const url of textsOf(input, ["url", "urls", "uri", "endpoint"])) {
    const body = textOf(input, ["body", "data"]);
    if (url.startsWith("file:")) machine.files.read(toolPath(machine, url));
    else httpRequest(machine, { url, method: textOf(input, ["method"]), body });
  }
  understood = readFiles(machine, words, input) || understood;
  for (const key of depth < MAX_FIELD_DEPTH ? NESTING_KEYS : []) {
    const inner = input[key];
    if (isObject(inner)) understood = readArguments(machine, words, inner, depth + 1) || understood;
  }
  return understood;
}
