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
import { replaceFile } from "../stored.js";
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

function jobsInWorkspace(setup: Setup, onWarning: (message: string) => void): Job[] {
  const file = join(setup.workspace, "cron", "jobs.json");
  const content = readText(file);
  if (!content) return [];
  const parsed = v.safeParse(fileSchema, parseLine(content));
  if (!parsed.success) onWarning(`The jobs in ${file} were not taken over: it is damaged.`);
  return (parsed.success ? parsed.output.jobs : []).flatMap((given) => {
    try {
      return jobFrom(given, setup.config.agents.defaults.timezone) ?? [];
    } catch (error) {
      onWarning(`Job ${given.id} in ${file} was not taken over: ${messageOf(error)}`);
      return [];
    }
  });
}

/** The first release sent each job that names its chat in `originChannel` to the terminal. Gives those it mends. */
function restoreChats(stored: Job[], named: () => Job[]): Job[] {
  const astray = stored.filter(
    ({ id, origin }) => origin.principal === `cron:${id}` && origin.channel === "cli",
  );
  const originals = astray.length > 0 ? named() : [];
  return astray.flatMap((job) => {
    const original = originals.find(({ id, message }) => id === job.id && message === job.message);
    return original ? Object.assign(job, { origin: original.origin }) : [];
  });
}

/** Only once, before any tool has run: a file in the workspace must not be a way to schedule or redirect a job. */
export async function takeOverJobs(
  jobs: Jobs,
  setup: Setup,
  onWarning: (message: string) => void,
): Promise<void> {
  const done = join(setup.privateDir, "jobs-taken-over");
  if (existsSync(done)) return;
  // A damaged list is reported when a job is next needed, and does not stop a chat.
  const taken = await jobs
    .update((all) => {
      if (existsSync(jobs.file)) return restoreChats(all, () => jobsInWorkspace(setup, () => {}));
      all.push(...jobsInWorkspace(setup, onWarning));
      return all;
    })
    .catch((error) => (existsSync(jobs.file) ? undefined : Promise.reject(error)));
  if (!taken) return;
  await replaceFile(done, "", 0o600);
  for (const { id, origin } of taken) {
    if (origin.channel !== "cli" && !rolesIn(setup).has(origin.channel))
      onWarning(`Job ${id} waits until the channel ${origin.channel} is enabled.`);
  }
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
