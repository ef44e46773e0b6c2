import { statSync } from "node:fs";
import type { Fields } from "@clawsentry/ahp/wire";
import { LRUCache } from "lru-cache";
import { ADAPTERS } from "../adapters/index.js";
import { directJudge, GRACE_MS } from "../gateway-judge.js";
import { sessionIdOf } from "../hook/read-event.js";
import { answerHook } from "../hook/run-hook.js";
import { HOOK_DEADLINE_MS, type Introduction, REPLY_MARK } from "./introduction.js";

const MAX_SESSIONS = 1000;

const changedAt = (file: string | undefined) => file && statSync(file, { throwIfNoEntry: false })?.ctimeMs;

/**
 * The judge's side of a hook that posts its input with curl, and so can say nothing of its agent's settings.
 * It answers only for a session that the Node client has introduced. Declining makes the hook run that client.
 */
export class HookSessions {
  private readonly known = new LRUCache<string, { introduction: Introduction; envFileAt: unknown }>({
    max: MAX_SESSIONS,
  });

  remember(sessionId: unknown, introduction: Introduction): void {
    if (!introduction.hook) return;
    const envFileAt = changedAt(introduction.envFile);
    this.known.set(`${introduction.hook.path} ${sessionId}`, { introduction, envFileAt });
  }

  /** `senderFor` gives the way to the supervisor that judges for an agent, or undefined to decline. */
  async answer(
    path: string,
    input: Fields,
    senderFor: (introduction: Introduction) => Promise<Parameters<typeof directJudge>[0] | undefined>,
  ): Promise<string | undefined> {
    const adapter = ADAPTERS.find(({ name }) => name === path.split(/[/?]/)[2]);
    if (!adapter) return undefined;
    const { introduction, envFileAt } =
      this.known.get(`${path} ${sessionIdOf(adapter.translate?.(input) ?? input)}`) ?? {};
    if (!introduction?.hook || changedAt(introduction.envFile) !== envFileAt) return undefined;
    const send = await senderFor(introduction);
    if (!send) return undefined;
    const { stdout, stderr } = await answerHook(adapter, input, {
      judge: directJudge(send, HOOK_DEADLINE_MS),
      around: introduction.hook.around,
      timeoutMs: HOOK_DEADLINE_MS + GRACE_MS,
    });
    // A failure is for the Node client to repeat and report.
    return stderr === "" ? REPLY_MARK + stdout : undefined;
  }
}
