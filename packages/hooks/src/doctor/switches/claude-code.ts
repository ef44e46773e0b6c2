import { join } from "node:path";
import { objectOrEmpty } from "@clawsentry/common";
import { type Checkup, fail, type Installation, type Remark } from "../finding.js";
import { inProject, settingsIn, TRUE, turnedOff, turnedOffByVariables } from "./settings.js";

const CLAUDE_MANAGED = ["/etc/claude-code", "/Library/Application Support/ClaudeCode"];
const VARIABLES = ["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_RESTRICTED"];

export function claudeCode(checkup: Checkup, folder: string, installed: Installation[]): Remark[] {
  const project = inProject(checkup, ".claude/settings.json", ".claude/settings.local.json");
  const managed = CLAUDE_MANAGED.map((each) => join(each, "managed-settings.json"));
  const remarks = [join(folder, "settings.json"), ...project, ...managed].flatMap((path) => {
    const { disableAllHooks, allowManagedHooksOnly, env } = settingsIn(path);
    const steered = Object.keys(objectOrEmpty(env)).filter((name) =>
      /^(CS_|AHP_|CLAWSENTRY_|XDG_(STATE|CONFIG)_HOME$|HOME$)/.test(name),
    );
    return [
      ...(disableAllHooks === true ? [turnedOff(path, '"disableAllHooks"')] : []),
      ...(allowManagedHooksOnly === true &&
      managed.includes(path) &&
      !installed.some(({ scope }) => scope === "managed")
        ? [turnedOff(path, '"allowManagedHooksOnly"')]
        : []),
      ...VARIABLES.filter((name) => TRUE.test(String(objectOrEmpty(env)[name]))).map((name) =>
        turnedOff(path, `"env.${name}"`),
      ),
      ...(steered.length > 0 && project.includes(path)
        ? [fail(`${path} changes the hook's settings: its "env" sets ${steered.join(", ")}.`, "Remove them.")]
        : []),
    ];
  });
  return [...remarks, ...turnedOffByVariables(checkup, VARIABLES)];
}
