import { type Analysis, type Effect, hasActingOption, type ToolCall } from "@clawsentry/effects";

const words = (text: string) => new Set(text.split(/\s+/));

/** Clients' own tools that change no file that their command does not show. */
const SHELL_TOOLS = words("bash shell sh exec runshellcommand execcommand shellcommand localshell");
/** A variable such as `PATH` or `GIT_EXTERNAL_DIFF`, or a sourced file, can make any name run anything. */
const ALTERS_SHELL =
  /(?:^|[\s;&|('"`])(?:\w+\+?=|(?:source|eval|alias|hash|trap)\s)|(?:^|[;&|({'"\n]|\b(?:then|do|else) )[ \t]*\.\s/;

/** The other ways to set such a variable, whose name is in capitals. */
const SETS_VARIABLE =
  /\b(?:for|select|printf -v|(?:read|mapfile|readarray|getopts)\b[^;|&<\n]{0,80}) ["']?[A-Z]|\$\{\w+:?=/;

const plainName = (tool: string) => tool.toLowerCase().replaceAll("_", "");

/** Whether a command may run something other than what its programs' names say. */
export function altersShell(
  tool: string,
  { subject, effects }: { subject: string; effects: readonly Effect[] },
): boolean {
  const isCommand = SHELL_TOOLS.has(plainName(tool)) || effects.some(({ kind }) => kind === "exec");
  return isCommand && (ALTERS_SHELL.test(subject) || SETS_VARIABLE.test(subject));
}

/** Clients' own tools that change no file. Any other tool may. */
const READING_TOOLS =
  words(`read readfile view viewimage readmanyfiles notebookread grep grepsearch searchfilecontent glob ls listdir
  listdirectory webfetch websearch googlewebsearch todowrite todoread writetodos updateplan exitplanmode
  askuserquestion`);

/** Clients' own tools that change only the files that their input names. */
const FILE_TOOLS = words("write writefile edit editfile multiedit notebookedit replace applypatch");

export function namesAllItWrites({ tool }: ToolCall, { effects }: Analysis): boolean {
  return FILE_TOOLS.has(plainName(tool)) && effects.some(({ kind }) => kind === "write" || kind === "delete");
}

/** Programs with no option that writes a file or starts another. */
const READING_PROGRAMS =
  words(`cat head tail ls wc grep egrep fgrep cut tr nl tac rev stat du df pwd echo printf
  basename dirname realpath readlink which whoami id uname date cmp diff comm md5sum sha1sum sha256sum jq
  true false test [ cd sleep`);
const READING_GIT = words("status log diff show blame rev-parse ls-files");

function onlyReads(effect: Effect): boolean {
  if (effect.kind !== "exec") return ["read", "fetch", "send", "reveal"].includes(effect.kind);
  const [program = "", subcommand = ""] = effect.argv;
  if (READING_PROGRAMS.has(program)) return true;
  const searches =
    program === "rg" || program === "find" || (program === "git" && READING_GIT.has(subcommand));
  return searches && !hasActingOption(program, effect.argv) && !effect.partlyUnknown;
}

/** Knowing a program is no proof: `npm test` is known, and may do anything. */
export function isProvablyReadOnly({ tool }: ToolCall, { effects, subject, scripts }: Analysis): boolean {
  if (!effects.every(onlyReads)) return false;
  const name = plainName(tool);
  if (READING_TOOLS.has(name)) return true;
  return SHELL_TOOLS.has(name) && scripts.length === 0 && !altersShell(tool, { subject, effects });
}
