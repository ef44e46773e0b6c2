import { alertViewSchema, enforcementSchema } from "@clawsentry/supervisor/wire";
import * as v from "valibot";
import { failure } from "../http/context.js";
import { route } from "../http/route.js";
import { person } from "./fields.js";

/** Quarantine is enforcement with the action `block`, so one release serves both. */
const releaseRoute = (name: string) =>
  route({
    method: "post",
    path: `/report/session/:id/${name}`,
    summary: "Release a session, whatever the action against it",
    needs: "operate",
    body: v.object({ action: v.literal("release"), released_by: person }),
    response: v.object({ session_id: v.string(), released: v.boolean() }),
    handle: async ({ id, body }, { supervisor }) => ({
      session_id: id,
      released: await supervisor.release(id, body.released_by || "operator"),
    }),
  });

export const operationRoutes = [
  route({
    method: "get",
    path: "/ahp/access",
    summary: "Whether this token may operate, or only read",
    needs: "read",
    response: v.object({ operate: v.boolean() }),
    handle: ({ context }, { access }) => ({ operate: access.permits(context.env.incoming, "operate") }),
  }),
  route({
    method: "get",
    path: "/report/session/:id/enforcement",
    summary: "Whether a session is under enforcement",
    needs: "read",
    response: enforcementSchema,
    handle: ({ id }, { supervisor }) => supervisor.enforcement(id),
  }),
  route({
    method: "get",
    path: "/report/session/:id/quarantine",
    summary: "Whether all of a session's calls are blocked",
    needs: "read",
    response: v.pick(enforcementSchema, ["session_id", "quarantine"]),
    handle: async ({ id }, { supervisor }) => ({
      session_id: id,
      quarantine: (await supervisor.enforcement(id)).quarantine,
    }),
  }),
  releaseRoute("enforcement"),
  releaseRoute("quarantine"),
  route({
    method: "post",
    path: "/report/alerts/:id/acknowledge",
    summary: "Acknowledge an alert",
    needs: "operate",
    body: v.object({ acknowledged_by: person }),
    response: alertViewSchema,
    errors: { 404: "No such alert" },
    handle: async ({ id, body }, { supervisor }) =>
      (await supervisor.acknowledge(id, body.acknowledged_by || "operator")) ?? failure(404, "No such alert"),
  }),
  route({
    method: "post",
    path: "/report/alerts/:id/reopen",
    summary: "Undo an alert's acknowledgement",
    needs: "operate",
    response: alertViewSchema,
    errors: { 404: "No such alert" },
    handle: async ({ id }, { supervisor }) => (await supervisor.reopen(id)) ?? failure(404, "No such alert"),
  }),
];
