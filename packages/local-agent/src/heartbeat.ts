import { join } from "node:path";
import { clip } from "@clawsentry/common";
import { readText } from "@clawsentry/common/files";
import type { Conversations } from "./conversations.js";
import { readOwnText } from "./own-files.js";
import type { Parts } from "./parts.js";
import { replaceFile } from "./stored.js";
import type { Origin, Outlet } from "./types.js";

const MAX_TASK_CHARS = 20_000;
const ALL_QUIET = "HEARTBEAT_OK";
const NO_CHAT: Origin = {
  channel: "cli",
  chatId: "heartbeat",
  sessionKey: "cli:heartbeat",
  principal: "cli:user",
};

/** What is left without comments, ticked items, a "Completed" section, and all above an "Active Tasks" heading. */
export function tasksIn(file: string): string {
  const sections = file.replace(/<!--[\s\S]*?(?:-->|$)/g, "").split(/^(?=#{1,6}\s)/m);
  const lines = sections
    .slice(
      Math.max(
        0,
        sections.findIndex((section) => /^#+\s+active tasks\b/i.test(section)),
      ),
    )
    .filter((section) => !/^#+[ \t]+(completed|done)( tasks)?[ \t\r]*(\n|$)/i.test(section))
    .flatMap((section) => section.split(/\r?\n/))
    .filter((line) => !/^([-*+] \[x\].*|[-*+]*( \[ ?\])?)$/i.test(line.trim()));
  return lines.every((line) => /^#{1,6}\s/.test(line)) ? "" : lines.join("\n");
}

type Admits = (origin: Origin) => Promise<boolean>;

/** The direct chat that an owner used last. Nobody would see what is said to the API. */
async function ownersChat({ agent, speakers, outlets, rightsOf }: Parts, admits?: Admits) {
  for (const { key } of await agent.sessions()) {
    const origin = speakers.of(key);
    if (!origin || origin.channel === "api" || rightsOf(origin).confined) continue;
    const open = outlets.get(origin.channel);
    if (open && origin.channel !== "cli" && (await admits?.(origin)) !== false)
      return { origin, outlet: open(origin) };
  }
  return undefined;
}

/** Works through the tasks in HEARTBEAT.md, beside the chat's history, and speaks only if there is news. */
export async function beatIfDue(parts: Parts, conversations: Conversations, admits?: Admits): Promise<void> {
  const { workspace, privateDir, config } = parts.setup;
  const tasks = tasksIn(readOwnText(parts.setup, join(workspace, "HEARTBEAT.md")));
  if (!tasks) return;
  const lastBeat = join(privateDir, "last-heartbeat");
  const last = Date.parse(readText(lastBeat) ?? "");
  if (Math.abs(Date.now() - last) < config.gateway.heartbeat.intervalS * 1000) return;
  await replaceFile(lastBeat, new Date().toISOString(), 0o600);

  const log = (text: string) =>
    parts.onWarning(`Heartbeat, with no owner's chat to tell: ${parts.conceal(text)}`);
  const unheard: Outlet = { reply: log, send: log, fail: log };
  const { origin, outlet } = (await ownersChat(parts, admits)) ?? { origin: NO_CHAT, outlet: unheard };
  const reply = (text: string) => {
    const news = text.replace(new RegExp(`[*\`]*${ALL_QUIET}[*\`.]*`, "g"), "").trim();
    return news && outlet.reply(news);
  };
  const text = `[These are the owner's standing tasks, from HEARTBEAT.md. Do those that are due. Your reply goes to the owner; if there is no news, reply only ${ALL_QUIET}.]\n${clip(tasks, MAX_TASK_CHARS)}`;
  const quiet = { reply, send: outlet.send, fail: outlet.fail, ask: outlet.ask };
  await conversations.followUp({ origin, outlet: quiet, text, actor: "cron", ephemeral: {} }, undefined);
}
