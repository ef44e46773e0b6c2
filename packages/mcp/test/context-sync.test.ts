import { expect, it } from "vitest";
import { hostOf, local, scripted } from "./support.js";

const earlier = { domain: "game", campaign_id: "c1" };
const domainTool = { name: "campaign_query", _meta: { sagasmith_domain_context: "game" } };
const syncTool = { ...domainTool, _meta: { ...domainTool._meta, sagasmith_context_sync: true } };
const error = (retryable) => ({ isError: true, content: [], structuredContent: { error: { retryable } } });

it.each([
  ["a refusal", syncTool, error(false), "refused"],
  ["an error that will pass", syncTool, error(true), "unreachable"],
  ["a result without a binding", syncTool, { content: [] }, "refused"],
  ["a server that marks no tool", domainTool, {}, "unsupported"],
  ["no server of that domain", { name: "other" }, {}, "refused"],
])("%s confirms no binding", async (_what, tool, result, status) => {
  const { config } = await scripted([tool], [result]);
  const turn = await hostOf({ game: config }).openTurn(local());
  expect((await turn.checkContext(earlier)).status).toBe(status);
});
