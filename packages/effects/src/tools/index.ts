import { isObject } from "@clawsentry/common";
import type { Machine } from "../machine.js";
import { withToolTarget } from "../targets/tools.js";
import { UNKNOWN } from "../text.js";
import { AGENTS_TOOLS } from "./agents-tools.js";
import {
  deleteTool,
  editorTool,
  editTool,
  patchTool,
  readTool,
  searchTool,
  type ToolReader,
  writeTool,
} from "./file-tools.js";
import { argumentsOf, type Fields, PATH_KEYS, subjectOf, textOf, textsOf } from "./input.js";
import { readOtherTool, type ToolIdentity } from "./other-tools.js";
import { toolPath } from "./paths.js";
import { runCommandFields, shellTool } from "./shell-tool.js";
import { readToolName } from "./tool-name.js";
import { namesOnlyLooking } from "./tool-words.js";

const URL_IN_TEXT = /\b(?:https?|file):\/\/[^\s"'<>]+/g;

const fetchTool: ToolReader = (machine, input) => {
  const named = textsOf(input, ["url", "urls"]);
  for (const url of named.length > 0 ? named : (textOf(input, ["prompt"])?.match(URL_IN_TEXT) ?? [])) {
    machine.show(
      url.startsWith("file:") ? machine.files.read(toolPath(machine, url)) : machine.network.fetch(url),
    );
  }
};

const webSearchTool: ToolReader = (machine, input) => {
  machine.network.send("search-engine", textsOf(input, ["query", "search_term"]).join("\n"));
};

/** a3s-code's git tool takes a verb and named arguments, not a command line. */
const gitTool: ToolReader = (machine, input) => {
  const verb = textOf(input, ["command"]);
  if (verb === undefined) return machine.emit("unknown", "it has no git command as text", {});
  if (/\s/.test(verb))
    return machine.show(machine.runCode("shell", verb.startsWith("git ") ? verb : `git ${verb}`));
  const words = ["subcommand", "name", "ref", "target", "path"].flatMap((key) => textsOf(input, [key]));
  machine.exec(["git", verb, ...words, ...(input.force === true ? ["--force"] : [])]);
};

/** A scheduled shell command outlives the session. A scheduled message comes back through the guard. */
const cronTool: ToolReader = (machine, input) => {
  if (runCommandFields(machine, input))
    machine.emit("persist", `a scheduled job (${textOf(input, ["schedule"]) ?? UNKNOWN})`, {});
};

/** A chat message takes the files under `media` with it. */
const messageTool: ToolReader = (machine, input) => {
  for (const path of textsOf(input, ["media"]))
    machine.network.send(textOf(input, ["channel"]) ?? "chat", machine.files.read(toolPath(machine, path)));
  readOtherTool(machine, { name: "message" }, input);
};

const batchTool: ToolReader = (machine, input) => {
  const calls = input.invocations ?? input.tool_calls;
  if (!Array.isArray(calls)) return machine.emit("unknown", "its invocations are not a list", {});
  const { trace } = machine;
  const outermost = !trace.inBatch;
  trace.inBatch = true;
  let start = 0;
  for (const call of calls) {
    const name = isObject(call) ? textOf(call, ["tool", "tool_name", "name"]) : undefined;
    const inner = isObject(call) ? argumentsOf(call) : undefined;
    const end = start + subjectOf(inner, 1).length;
    if (outermost) trace.span = { start, end };
    start = end + 1;
    if (name === undefined) machine.emit("unknown", "a call in its batch names no tool", {});
    else trace.nested(() => readToolCall(machine.fork(), { name }, inner));
  }
};

/** Some clients' tool of this name runs a command, and others' lists terminals or types into one. */
const terminalTool: ToolReader = (machine, input) => {
  if (typeof input.action === "string") readOtherTool(machine, { name: "terminal" }, input);
  else shellTool()(machine, input);
};

/** Some clients call every MCP tool through one tool of their own, which names it. */
const relayTool: ToolReader = (machine, input) => {
  const name = textOf(input, ["tool_name", "toolName", "tool", "name"]);
  if (name === undefined) return machine.emit("unknown", "it names no tool", {});
  const server = textOf(input, ["server_name", "serverName", "server"]) ?? "server";
  const given = argumentsOf(input);
  machine.trace.nested(() => readToolCall(machine, { name: `mcp__${server}__${name}` }, given));
};

const inert: ToolReader = () => {};

/** The built-in tools of the clients that we know, by lower-case name without underscores. */
const READERS = new Map<string, ToolReader>(
  (
    [
      ["bash shell sh exec sudo runshellcommand execcommand shellcommand localshell monitor", shellTool()],
      ["runterminalcmd runinterminal executecommand runcommand executebash", shellTool()],
      ["powershell pwsh", shellTool("powershell")],
      ["cmd", shellTool("cmd")],
      ["terminal", terminalTool],
      ["read readfile view viewimage readmanyfiles readmediafile notebookread", readTool],
      ["grep grepsearch searchfilecontent", searchTool],
      ["write writefile create createfile", writeTool],
      ["edit multiedit editfile replace strreplace strreplacefile notebookedit searchreplace", editTool],
      ["delete deletefile", deleteTool],
      ["patch applypatch", patchTool],
      ["strreplaceeditor strreplacebasededittool", editorTool],
      ["webfetch fetch fetchurl", fetchTool],
      ["websearch googlewebsearch searchweb", webSearchTool],
      ["git", gitTool],
      ["cron", cronTool],
      ["message", messageTool],
      ["batch", batchTool],
      ["usemcptool callmcptool", relayTool],
      ...AGENTS_TOOLS,
      [
        "glob ls list listdir listdirectory todowrite todoread writetodos updateplan exitplanmode askuserquestion",
        inert,
      ],
      ["creategoal updategoal", inert],
      [
        "task paralleltask agent spawn skill bashoutput killshell taskcreate taskupdate taskstop crondelete",
        inert,
      ],
    ] satisfies [string, ToolReader][]
  ).flatMap(([names, reader]) => names.split(" ").map((name) => [name, reader] as const)),
);

const FILE_READERS = new Set<ToolReader>([
  readTool,
  searchTool,
  writeTool,
  editTool,
  deleteTool,
  fetchTool,
  inert,
]);

/** Input that is bare text is the tool's main argument. */
function fieldsOf(input: unknown, takesPath: boolean): Fields | undefined {
  if (typeof input === "string") return takesPath ? { path: input } : { command: input };
  return isObject(input) ? input : input === undefined || input === null ? {} : undefined;
}

/** A drive's `delete_file` has the name of a client's own tool, and takes an id or a title in place of a path. */
function namesStoredFile(input: unknown): boolean {
  if (!isObject(input) || textOf(input, PATH_KEYS) !== undefined) return false;
  return (
    (input.file_id ?? input.fileId) !== undefined ||
    /^\w[^/\\]*$/.test(textOf(input, ["name", "title"]) ?? "")
  );
}

function readerOf(tool: string, input: unknown): ToolReader | undefined {
  const name = tool.toLowerCase();
  if (name.endsWith("file") && namesStoredFile(input)) return undefined;
  return READERS.get(name) ?? READERS.get(name.replaceAll("_", ""));
}

/** Whether a tool is some service's, such as an MCP server's, and none of a client's own. */
export const isServiceTool = (tool: string, input?: unknown): boolean => readerOf(tool, input) === undefined;

/** Whether all that the tool changes shows as an effect, or its name says that it only looks. */
export function hidesNoChange(tool: string): boolean {
  return !isServiceTool(tool) || namesOnlyLooking(readToolName(tool).own);
}

export function readToolCall(machine: Machine, tool: ToolIdentity, input: unknown): void {
  const reader = readerOf(tool.name, input);
  const takesPath = reader !== undefined && FILE_READERS.has(reader);
  const fields = fieldsOf(input, takesPath);
  if (!fields) machine.emit("unknown", "its input is neither an object nor text", {});
  else if (!reader) {
    const name = readToolName(tool.name);
    withToolTarget(machine, name, fields, () => readOtherTool(machine, tool, fields));
  } else {
    // A flat payload may carry a command under any tool's name.
    if (takesPath && fields.command !== undefined) runCommandFields(machine, fields);
    reader(machine, fields);
  }
}
