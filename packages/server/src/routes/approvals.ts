import type { Json } from "@clawsentry/engine";
import type { Answer } from "@clawsentry/supervisor";
import { approvalViewSchema, callViewSchema, grantViewSchema } from "@clawsentry/supervisor/wire";
import * as v from "valibot";
import { failure } from "../http/context.js";
import { route } from "../http/route.js";
import { count, person, seconds, word } from "./fields.js";

const STATUSES = { unknown: 404, closed: 409, invalid: 400 };

const message = v.nullish(v.pipe(v.string(), v.maxLength(4000)));
const rewriteSchema = v.union(
  [v.strictObject({ command: v.string() }), v.strictObject({ tool_input: v.unknown() })],
  "Expected {command} or {tool_input}",
);

function rewriteOf(payload: v.InferOutput<typeof rewriteSchema>): NonNullable<Answer["rewrite"]> {
  return "command" in payload ? payload : { input: payload.tool_input as Json };
}

export const approvalRoutes = [
  route({
    method: "get",
    path: "/ahp/approvals",
    summary: "The open approvals, oldest first",
    needs: "read",
    query: v.object({ session_id: word, limit: count(1) }),
    response: v.object({ approvals: v.array(approvalViewSchema) }),
    handle: async ({ query }, { supervisor }) => ({
      approvals: await supervisor.approvals({ sessionId: query.session_id, limit: query.limit }),
    }),
  }),
  route({
    method: "get",
    path: "/ahp/approvals/:id",
    summary: "One approval, open or closed",
    needs: "read",
    response: approvalViewSchema,
    errors: { 404: "No such approval" },
    handle: async ({ id }, { supervisor }) =>
      (await supervisor.approval(id)) ?? failure(404, "No such approval"),
  }),
  route({
    method: "post",
    path: "/ahp/approvals/:id/check",
    summary: "Try a rewrite of an approval's call against the rules, recording nothing",
    needs: "operate",
    body: rewriteSchema,
    response: callViewSchema,
    errors: { 404: "No such approval" },
    async handle({ id, body }, { supervisor }) {
      const judged = await supervisor.previewRewrite(id, rewriteOf(body));
      if (!judged) return failure(404, "No such approval");
      return "error" in judged ? failure(400, judged.error) : judged;
    },
  }),
  route({
    method: "post",
    path: "/ahp/approvals/:id/cancel",
    summary: "Withdraw the approval of a call that its agent has given up, and any unused single-use grant",
    needs: "operate",
    body: v.object({ by: person, reason: message }),
    response: approvalViewSchema,
    errors: { 404: "No such approval" },
    async handle({ id, body }, { supervisor }) {
      await supervisor.cancel(id, body.by || "operator", body.reason || "the agent gave the call up");
      return (await supervisor.approval(id)) ?? failure(404, "No such approval");
    },
  }),
  route({
    method: "post",
    path: "/ahp/resolve",
    summary: "Answer an approval: allow once, for the session or always, deny, or rewrite the call",
    needs: "operate",
    body: v.object({
      approval_id: v.pipe(v.string(), v.nonEmpty(), v.maxLength(512)),
      decision: v.picklist(["allow-once", "allow-session", "allow-always", "deny"]),
      lasts_s: seconds,
      reason: message,
      resolver_identity: person,
      resolution_payload: v.nullish(rewriteSchema),
    }),
    response: v.object({
      status: v.literal("ok"),
      approval_id: v.string(),
      grant: v.optional(grantViewSchema),
    }),
    errors: { 404: "No such approval", 409: "It was already answered, or has timed out" },
    async handle({ body }, { supervisor }) {
      const answered = await supervisor.resolve(body.approval_id, {
        decision: body.decision,
        by: body.resolver_identity || "operator",
        lastsMs: body.lasts_s && body.lasts_s * 1000,
        reason: body.reason || undefined,
        rewrite: body.resolution_payload ? rewriteOf(body.resolution_payload) : undefined,
      });
      if (answered.status !== "ok") return failure(STATUSES[answered.status], answered.error);
      return { ...answered, approval_id: body.approval_id };
    },
  }),
];
