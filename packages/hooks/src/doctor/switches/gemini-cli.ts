import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Fields } from "@clawsentry/ahp/wire";
import { objectOrEmpty } from "@clawsentry/common";
import { findProjectVariable } from "../../project-variables.js";
import { type Checkup, fail, type Installation, type Remark } from "../finding.js";
import { inProject, settingsIn, turnedOff, turnedOffByVariables } from "./settings.js";

/** It takes these from a project's `.env` too. */
const VARIABLES = ["GEMINI_RESTRICTED_MODE", "BASH_ENV", "SHELLOPTS"];

/** Gemini CLI goes by the longest rule that holds the folder. */
function isDistrusted(project: string, rules: Fields): boolean {
  const real = realpathSync(project);
  const [longest] = Object.entries(rules)
    .filter(([path, level]) =>
      `${real}/`.startsWith(join(level === "TRUST_PARENT" ? dirname(path) : path, "/")),
    )
    .sort(([a], [b]) => b.length - a.length);
  return longest?.[1] === "DO_NOT_TRUST";
}

export function geminiCli(checkup: Checkup, folder: string, installed: Installation[]): Remark[] {
  const names = ["clawsentry", ...installed.map(({ command }) => command)];
  const { GEMINI_CLI_SYSTEM_SETTINGS_PATH, GEMINI_CLI_TRUSTED_FOLDERS_PATH } = checkup.environment;
  const system = GEMINI_CLI_SYSTEM_SETTINGS_PATH || "/etc/gemini-cli/settings.json";
  const remarks = [
    join(folder, "settings.json"),
    ...inProject(checkup, ".gemini/settings.json"),
    system,
  ].flatMap((path) => {
    const { enabled, disabled } = objectOrEmpty(settingsIn(path).hooksConfig);
    if (enabled === false) return [turnedOff(path, '"hooksConfig.enabled"')];
    const listed = Array.isArray(disabled) && disabled.some((name) => names.includes(name));
    return listed ? [turnedOff(path, '"hooksConfig.disabled"')] : [];
  });
  const rules = GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(folder, "trustedFolders.json");
  if (isDistrusted(checkup.project, settingsIn(rules))) {
    remarks.push(
      fail(
        `${rules} distrusts this folder, and there Gemini CLI runs no hook at all.`,
        "Trust the folder with /permissions.",
      ),
    );
  }
  const set = findProjectVariable(VARIABLES, checkup.project, checkup.home);
  if (set)
    remarks.push(fail(`${set.path} sets ${set.name}, which can turn the hook off.`, "Remove that line."));
  return [
    ...remarks,
    ...turnedOffByVariables(checkup, ["GEMINI_RESTRICTED_MODE"], /^true$/),
    ...turnedOffByVariables(checkup, ["GEMINI_CLI_TRUST_WORKSPACE"], /^false$/),
  ];
}
