import { ownCaller } from "@clawsentry/hooks";
import { AGENT_ID, type Oversight } from "@clawsentry/local-agent";
import type { Config } from "../config/read.js";
import { ownJudging } from "../hook/own-judging.js";
import { asOperator } from "../operator/connect.js";

/** How long a call waits for an operator who is watching, where nobody can be asked in the chat. */
const HOLD_MS = 45_000;

/** The same judge as a hook has. It is found anew for each call. */
export function oversightOf(config: Config): Oversight {
  const settings = { ...config.settings, A3S_GATEWAY_DEFAULT_DEADLINE_MS: HOLD_MS };
  const { check, observe, prompt, reply } = ownCaller(ownJudging({ ...config, settings }), AGENT_ID);
  return {
    judge: (call, hold) => check(call, hold ? HOLD_MS : 0),
    observe,
    prompt,
    reply,
    approval: (id) => asOperator(config, (operator) => operator.find(id)),
    approvals: async () =>
      (await asOperator(config, (operator) => operator.list())).filter(
        ({ source_framework }) => source_framework === AGENT_ID,
      ),
    cancel: (id, reason) => asOperator(config, (operator) => operator.cancel(id, AGENT_ID, reason)),
    answer: async (id, answer) => void (await asOperator(config, (operator) => operator.answer(id, answer))),
  };
}
