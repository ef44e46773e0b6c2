import { type Fields, idOf, rpcError } from "@clawsentry/ahp/wire";
import { isObject } from "@clawsentry/common";
import { DECLINED, type Introduction } from "@clawsentry/hooks";
import { HookSessions } from "@clawsentry/hooks/serve";
import type { LocalAgents, SyncHandler } from "@clawsentry/server";

/** `handlerFor` chooses who judges for an agent, or gives undefined to decline. */
export function localAgents(
  own: SyncHandler,
  handlerFor: (introduction: Introduction) => Promise<SyncHandler | undefined>,
): LocalAgents {
  const sessions = new HookSessions();
  return {
    async sync(message, caller) {
      const { introduction, event } = isObject(message.params) ? message.params : ({} as Fields);
      if (!isObject(introduction)) return own(message, caller);
      const agent = introduction as unknown as Introduction;
      try {
        const handle = await handlerFor(agent);
        if (!handle)
          return rpcError(idOf(message) ?? null, DECLINED, "this judge does not serve that client");
        if (isObject(event)) sessions.remember(event.session_id, agent);
        return await handle(message, caller);
      } catch (error) {
        return rpcError(idOf(message) ?? null, -32603, (error as Error).message);
      }
    },
    hook: (posted, input, caller) =>
      sessions.answer(posted, input, async (introduction, deadlineMs) => {
        const handle = await handlerFor(introduction);
        return handle && ((event, asking) => handle.ask(event, asking, deadlineMs, caller));
      }),
  };
}
