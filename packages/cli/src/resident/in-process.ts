import type { Fields } from "@clawsentry/ahp/wire";
import { directJudge } from "@clawsentry/hooks";
import { syncHandlerOf } from "@clawsentry/server";
import { toAgentEvent } from "@clawsentry/server/translate";
import type { Config } from "../config/read.js";
import { reviewingModel } from "../guard/review.js";
import { openSupervision } from "../guard/supervision.js";
import type { OwnJudge } from "../hook/own-judge.js";

const CALLER = { local: true, signal: () => new AbortController().signal };

export async function superviseInProcess(config: Config) {
  const supervision = await openSupervision(config, { model: await reviewingModel(config.settings) });
  const handle = syncHandlerOf(supervision, config.paths.home);
  return { ...supervision, ask: handle.ask, send: (request: Fields) => handle(request, CALLER) };
}

/** Where no process may stay: the same supervisor, on the same database. */
export async function judgeInProcess(config: Config, deadlineMs: number): Promise<OwnJudge> {
  const { supervisor, ask, send, close } = await superviseInProcess(config);
  return {
    judge: (event, asking) => ask(event, asking, deadlineMs, CALLER),
    offline: {
      judge: directJudge(send, deadlineMs),
      async record(event, context, { reason, policy_id: policyId }) {
        const read = toAgentEvent(event, context, config.paths.home);
        if (typeof read !== "string") await supervisor.recordBlock(read, { reason, policyId });
      },
    },
    close,
  };
}
