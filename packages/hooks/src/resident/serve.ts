import { statSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import type { Fields } from "@clawsentry/ahp/wire";
import { LRUCache } from "lru-cache";
import { ADAPTERS } from "../adapters/index.js";
import { GRACE_MS } from "../gateway-judge.js";
import { kindOf, sessionIdOf } from "../hook/read-event.js";
import { answerHook } from "../hook/run-hook.js";
import type { AskJudge } from "../judge.js";
import { HOOK_DEADLINE_MS, type Introduction, type PostedFacts, REPLY_MARK } from "./introduction.js";

const MAX_SESSIONS = 1000;

const changedAt = (file: string | undefined) =>
  file ? (statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Number.POSITIVE_INFINITY) : undefined;

/**
 * The judge's side of a hook that posts its input as it is, without reading its agent's settings. It answers only
 * for a session that the whole Node client has introduced. Declining makes the hook run that client.
 */
export class HookSessions {
  private readonly known = new LRUCache<string, { introduction: Introduction; envFileAt: unknown }>({
    max: MAX_SESSIONS,
  });

  remember(sessionId: unknown, introduction: Introduction): void {
    if (!introduction.hook) return;
    const envFileAt = changedAt(introduction.envFile);
    // The client may have read it before this change, or halfway through.
    if (envFileAt && envFileAt >= introduction.hook.startedAt) return;
    this.known.set(`${introduction.hook.path} ${sessionId}`, { introduction, envFileAt });
  }

  /** `judgeFor` gives the supervisor that judges for an agent, or undefined to decline. */
  async answer(
    { url: path = "", headers }: Pick<IncomingMessage, "url" | "headers">,
    input: Fields,
    judgeFor: (introduction: Introduction, deadlineMs: number) => Promise<AskJudge | undefined>,
  ): Promise<string | undefined> {
    const adapter = ADAPTERS.find(({ name }) => name === path.split(/[/?]/)[2]);
    if (!adapter) return undefined;
    const payload = adapter.translate?.(input) ?? input;
    const [key, kind] = [`${path} ${sessionIdOf(payload)}`, kindOf(payload)];
    const { introduction, envFileAt } = this.known.get(key) ?? {};
    // A session that is resumed may run under other settings, and under some it is never introduced.
    if (kind === "session_start" || kind === "session_end") this.known.delete(key);
    if (kind === "session_start") return undefined;
    if (!introduction?.hook || changedAt(introduction.envFile) !== envFileAt) return undefined;
    const posting: PostedFacts = JSON.parse(decodeURIComponent(`${headers.posting ?? "{}"}`));
    const { launch = introduction.hook.launch, deadlineMs = HOOK_DEADLINE_MS } = posting;
    if (launch !== introduction.hook.launch) return undefined;
    const judge = await judgeFor(introduction, deadlineMs);
    if (!judge) return undefined;
    const { stdout, stderr } = await answerHook(adapter, payload, {
      judge,
      around: introduction.hook.around,
      timeoutMs: deadlineMs + GRACE_MS,
    });
    // A failure is for the Node client to repeat and report.
    return stderr === "" ? REPLY_MARK + stdout : undefined;
  }
}
