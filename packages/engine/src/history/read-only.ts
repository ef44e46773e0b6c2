import { type Effect, hasActingOption, type ToolCall } from "@clawsentry/effects";

const words = (text: string) => new Set(text.split(/\s+/));

/** Clients' own tools that change no file, or none that their command does not show. Any other tool may. */
const TRANSPARENT_TOOLS = words(`bash shell sh exec runshellcommand execcommand shellcommand localshell
  read readfile view viewimage readmanyfiles notebookread grep grepsearch searchfilecontent glob ls listdir
  listdirectory webfetch websearch googlewebsearch todowrite todoread writetodos updateplan exitplanmode
  askuserquestion`);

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
  return (
    searches && !hasActingOption(program, effect.argv) && !effect.argv.some((word) => word.includes("…"))
  );
}

/** Knowing a program is no proof: `npm test` is known, and may do anything. */
export function isProvablyReadOnly({ tool }: ToolCall, effects: readonly Effect[]): boolean {
  return TRANSPARENT_TOOLS.has(tool.toLowerCase().replaceAll("_", "")) && effects.every(onlyReads);
}
