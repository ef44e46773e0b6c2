import type { Checkup, Installation, Remark } from "../finding.js";
import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { copilotCli } from "./copilot-cli.js";
import { geminiCli } from "./gemini-cli.js";
import { kimiCli } from "./kimi-cli.js";
import { openclaw } from "./openclaw.js";
import { opencode } from "./opencode.js";

type Check = (checkup: Checkup, folder: string, installed: Installation[]) => Remark[] | Promise<Remark[]>;

/** The silent ways in which each client skips a hook that is in its settings. */
export const SWITCHES: Record<string, Check> = {
  "claude-code": claudeCode,
  codex,
  "gemini-cli": geminiCli,
  "copilot-cli": copilotCli,
  "kimi-cli": kimiCli,
  opencode,
  openclaw,
};
