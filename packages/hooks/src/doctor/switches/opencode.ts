import type { Checkup, Installation, Remark } from "../finding.js";
import { turnedOffByVariables } from "./settings.js";

export function opencode(checkup: Checkup, _folder: string, installed: Installation[]): Remark[] {
  const onlyInProject = installed.every(({ scope }) => scope === "project");
  return turnedOffByVariables(checkup, [
    "OPENCODE_PURE",
    ...(onlyInProject ? ["OPENCODE_DISABLE_PROJECT_CONFIG"] : []),
  ]);
}
