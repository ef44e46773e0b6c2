import type { IncomingMessage } from "node:http";
import { isLoopback } from "@clawsentry/common";
import {
  memberNameSchema,
  memberReportSchema,
  memberViewSchema,
  reportReplySchema,
} from "@clawsentry/supervisor/wire";
import * as v from "valibot";
import { failure } from "../http/context.js";
import { route } from "../http/route.js";
import { person } from "./fields.js";

const travelledInClear = ({ socket, headers }: IncomingMessage) =>
  !("encrypted" in socket) &&
  !isLoopback(socket.remoteAddress ?? "") &&
  headers["x-forwarded-proto"] !== "https";

export const teamRoutes = [
  route({
    method: "post",
    path: "/team/report",
    summary: "A member's records, alerts and approvals, in return for the policy and operators' answers",
    needs: "member",
    body: memberReportSchema,
    response: reportReplySchema,
    handle: ({ body, caller = "", context }, { supervisor, teamPolicy }) =>
      travelledInClear(context.env.incoming)
        ? failure(403, "A member on another machine must use TLS")
        : supervisor.team.receive(caller, body, teamPolicy?.()),
  }),
  route({
    method: "get",
    path: "/team/members",
    summary: "The team's members and operators, with the state of their machines",
    needs: "read",
    response: v.object({ members: v.array(memberViewSchema) }),
    handle: async (_, { supervisor, teamPolicy }) => ({
      members: await supervisor.team.members(teamPolicy?.()),
    }),
  }),
  route({
    method: "post",
    path: "/team/members",
    summary: "Make a member's or an operator's token, which is shown only this once",
    needs: "operate",
    body: v.object({
      name: memberNameSchema,
      role: v.optional(memberViewSchema.entries.role, "member"),
      by: person,
    }),
    response: v.object({ name: v.string(), role: memberViewSchema.entries.role, token: v.string() }),
    errors: { 409: "That person already has such a token" },
    async handle({ body: { name, role, by } }, { supervisor }) {
      const invited = await supervisor.team.invite({ name, role }, by || "operator");
      return "error" in invited ? failure(409, invited.error) : { name, role, ...invited };
    },
  }),
  route({
    method: "post",
    path: "/team/members/:id/revoke",
    summary: "End a person's tokens",
    needs: "operate",
    response: v.object({ name: v.string() }),
    errors: { 404: "Nobody of that name has a token" },
    handle: async ({ id }, { supervisor }) =>
      (await supervisor.team.revoke(id.toLowerCase()))
        ? { name: id }
        : failure(404, `Nobody named ${id} has a token`),
  }),
];
