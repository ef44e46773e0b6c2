import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseLine } from "@clawsentry/agent";
import { escapeIdentifier } from "@clawsentry/auth-context";
import { ownersOf } from "@clawsentry/channels/config";
import { messageOf } from "@clawsentry/common";
import { readText } from "@clawsentry/common/files";
import * as v from "valibot";
import type { Setup } from "../config.js";
import type { Job, Jobs } from "../cron/jobs.js";
import { nextRun, scheduleSchema } from "../cron/schedule.js";
import type { Parts } from "../parts.js";
import { rolesIn } from "../people/rights.js";
import type { Origin } from "../types.js";

const text = v.nullish(v.string());
const id = v.nullish(v.pipe(v.union([v.string(), v.number()]), v.transform(String)));
const metadata = v.nullish(
  v.object({ message_thread_id: id, slack: v.nullish(v.object({ thread_ts: id })) }),
);

const fileSchema = v.object({ jobs: v.array(v.looseObject({ id: v.string() })) });
const jobSchema = v.object({
  id: v.string(),
  enabled: v.nullish(v.boolean(), true),
  schedule: scheduleSchema,
  payload: v.object({
    kind: text,
    message: v.string(),
    originChannel: text,
    originChatId: id,
    originMetadata: metadata,
    channel: text,
    to: id,
  }),
  state: v.nullish(v.object({ nextRunAtMs: v.nullish(v.number()) })),
});

/** NanoBot's jobs name a chat and no sender, so each is stored under a principal of its own. */
function jobFrom(given: unknown, timezone: string): Job | undefined {
  const { id, enabled, payload, state, schedule } = v.parse(jobSchema, given);
  if (!enabled || payload.kind === "system_event") return undefined;
  if (schedule.kind === "cron") schedule.tz ??= timezone;
  const next = nextRun(schedule, Date.now());
  const nextRunAt = state?.nextRunAtMs ?? next;
  if (nextRunAt === undefined) return undefined;
  const { originChannel, originChatId, originMetadata: where } = payload;
  const origin = {
    channel: originChannel || payload.channel || "cli",
    chatId: originChatId || payload.to || "direct",
    thread: where?.message_thread_id ?? where?.slack?.thread_ts ?? undefined,
    ...{ sessionKey: `cron:${id}`, principal: `cron:${id}`, shared: true },
  };
  return { id, message: payload.message, schedule, nextRunAt, origin };
}

/** Only once, before any tool has run: a file in the workspace must not be a way to schedule. */
export async function takeOverJobs(
  jobs: Jobs,
  setup: Setup,
  onWarning: (message: string) => void,
): Promise<void> {
  if (existsSync(jobs.file)) return;
  const file = join(setup.workspace, "cron", "jobs.json");
  await jobs.update((all) => {
    const content = existsSync(jobs.file) ? undefined : readText(file);
    if (!content) return;
    const parsed = v.safeParse(fileSchema, parseLine(content));
    if (!parsed.success) return onWarning(`The jobs in ${file} were not taken over: it is damaged.`);
    for (const given of parsed.output.jobs) {
      try {
        const job = jobFrom(given, setup.config.agents.defaults.timezone);
        if (!job) continue;
        all.push(job);
        const { channel } = job.origin;
        if (channel !== "cli" && !rolesIn(setup).has(channel)) {
          onWarning(`Job ${job.id} waits until the channel ${channel} is enabled.`);
        }
      } catch (error) {
        onWarning(`Job ${given.id} in ${file} was not taken over: ${messageOf(error)}`);
      }
    }
  });
}

/** A job from NanoBot runs for the person whose direct chat it names, where that is known, and else as in a group. */
export function adopted(origin: Origin, { speakers, roles }: Pick<Parts, "speakers" | "roles">): Origin {
  const { channel, chatId, thread, principal } = origin;
  if (!principal.startsWith("cron:")) return origin;
  const chat = `${channel}:${escapeIdentifier(chatId)}`;
  const sessionKey = thread ? `${chat}/${escapeIdentifier(thread)}` : chat;
  const known = speakers.of(sessionKey) ?? speakers.of(chat);
  if (known) return known.shared ? { ...origin, sessionKey } : { ...known, sessionKey, thread };
  // Many platforms give a direct chat the id of its person.
  if (!ownersOf(roles.get(channel) ?? {}).includes(chatId)) return origin;
  const owner = `${channel}:user:${escapeIdentifier(chatId)}`;
  return { channel, chatId, thread, sessionKey, principal: owner, senderId: chatId };
}
