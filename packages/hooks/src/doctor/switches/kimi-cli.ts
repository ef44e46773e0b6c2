import { join } from "node:path";
import type { Fields } from "@clawsentry/ahp/wire";
import { listOrEmpty, objectOrEmpty } from "@clawsentry/common";
import { type Checkup, fail, type Remark } from "../finding.js";
import { settingsIn } from "./settings.js";

const EVENT =
  /^(PreToolUse|PostToolUse(Failure)?|Permission(Request|Result)|UserPrompt(Submit|Queued)|(Turn|Task)Started|Stop(Failure)?|Interrupt|Session(Start|End|Heartbeat)|Subagent(Start|Stop)|(Pre|Post)Compact|Notification)$/;
const MAX_TIMEOUT_S = 600;

function faultOf({ event, command, matcher = "", timeout = 1, ...others }: Fields): string | undefined {
  const [other] = Object.keys(others);
  if (other !== undefined) return `has the unknown key "${other}"`;
  if (!EVENT.test(String(event))) return `has the unknown event "${event}"`;
  if (typeof command !== "string" || command === "") return "has no command";
  if (typeof matcher !== "string") return "has a matcher that is not text";
  const fits = Number.isInteger(timeout) && Number(timeout) >= 1 && Number(timeout) <= MAX_TIMEOUT_S;
  return fits ? undefined : `has a timeout that is not a whole number from 1 to ${MAX_TIMEOUT_S}`;
}

/** For one entry that it does not accept, Kimi Code drops every hook and carries on. */
export function kimiCli(_checkup: Checkup, folder: string): Remark[] {
  const path = join(folder, "config.toml");
  return listOrEmpty(settingsIn(path).hooks).flatMap((hook, index) => {
    const fault = faultOf(objectOrEmpty(hook));
    if (fault === undefined) return [];
    return fail(
      `Hook ${index + 1} in ${path} ${fault}, so Kimi runs no hook at all.`,
      "Mend or remove that entry.",
    );
  });
}
