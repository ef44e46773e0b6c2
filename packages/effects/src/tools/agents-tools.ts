import type { ToolReader } from "./file-tools.js";
import { textOf, textsOf } from "./input.js";
import { readOtherTool } from "./other-tools.js";

/** A cell is given tools alone, and these are the ways from its `node:vm` context to the process around it. */
const LEAVES_CELL =
  /(?:\.\s*|["'`]|\{\s*)constructor\b(?!\s*\??\.name\b|\s*\([\w\s,]*\)\s*\{)|\b(?:getBuiltinModule|mainModule|prepareStackTrace)\b/;

/** Each tool that a cell calls comes through the guard by itself. */
const codeModeTool: ToolReader = (machine, input) => {
  const cells = textsOf(input, ["code", "command"]);
  if (cells.length === 0) machine.emit("unknown", "it has no code", {});
  for (const code of cells) {
    if (LEAVES_CELL.test(code)) machine.emit("unknown", "it reaches outside Code Mode's tools", {});
    machine.show(machine.runCode("javascript", code));
  }
};

/** For a tool of which some actions change the agent's own checks. */
function changesChecks(name: string, actions: RegExp): ToolReader {
  return (machine, input) => {
    const action = textOf(input, ["action"]) ?? "";
    if (actions.test(action)) machine.emit("tamper", `${name} ${action}`, {});
    else readOtherTool(machine, { name }, input);
  };
}

/** Copilot keeps its to-do list in a database that lasts for one session. Only these words reach any other. */
const sessionSqlTool: ToolReader = (machine, input) => {
  for (const query of textsOf(input, ["query"])) {
    if (/\b(?:attach|vacuum)\b/i.test(query)) machine.runCode("sql", query);
  }
};

/** Tools of OpenClaw and Copilot that no other client has. */
export const AGENTS_TOOLS: [string, ToolReader][] = [
  ["sessionsql", sessionSqlTool],
  ["codemodeexec", codeModeTool],
  ["plugins", changesChecks("plugins", /^(?:install|disable|uninstall)$/)],
  ["gateway", changesChecks("gateway", /^config\.(?:set|patch|apply)$/)],
  // It hands a request in prose to another model, which may change any setting.
  ["openclaw", (machine) => machine.emit("tamper", "a change to OpenClaw's own set-up", {})],
];
