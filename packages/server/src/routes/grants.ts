import { digestSchema, grantViewSchema } from "@clawsentry/supervisor/wire";
import * as v from "valibot";
import { isLocal } from "../http/access.js";
import { failure } from "../http/context.js";
import { route } from "../http/route.js";
import { count, person, seconds, word } from "./fields.js";

const given = v.pipe(v.string(), v.nonEmpty());
const terms = { by: person, lasts_s: seconds };

export const grantRoutes = [
  route({
    method: "get",
    path: "/ahp/grants",
    summary: "The lasting grants, newest first",
    needs: "read",
    response: v.object({ grants: v.array(grantViewSchema) }),
    handle: async (_, { supervisor }) => ({ grants: await supervisor.grants.list() }),
  }),
  route({
    method: "post",
    path: "/ahp/grants",
    summary: "Free what stops a command, or a recorded call, in its project",
    needs: "operate",
    body: v.union(
      [
        v.object({
          command: given,
          cwd: given,
          home: v.optional(given),
          env: v.optional(v.record(v.string(), v.string())),
          ...terms,
        }),
        v.object({ event_id: given, ...terms }),
      ],
      "Expected {command, cwd} or {event_id}, and a `lasts_s` above 0 if any",
    ),
    response: grantViewSchema,
    async handle({ body, context }, { supervisor, options }) {
      const { incoming } = context.env;
      const onSocket = incoming.socket.remoteAddress === undefined;
      const remote = !onSocket && (options.remoteOnly || !isLocal(incoming));
      const what =
        "event_id" in body
          ? { eventId: body.event_id }
          : {
              call: {
                tool: "Bash",
                input: { command: body.command },
                cwd: body.cwd,
                home: body.home ?? options.home,
                env: body.env,
              },
              remote,
            };
      const added = await supervisor.grants.add({
        ...what,
        by: body.by || "operator",
        lastsMs: body.lasts_s && body.lasts_s * 1000,
      });
      return "error" in added ? failure(400, added.error) : added;
    },
  }),
  route({
    method: "post",
    path: "/ahp/grants/:id/revoke",
    summary: "End a lasting grant",
    needs: "operate",
    response: grantViewSchema,
    errors: { 404: "No such grant" },
    handle: async ({ id }, { supervisor }) =>
      (await supervisor.grants.revoke(id)) ?? failure(404, "No such grant"),
  }),
  route({
    method: "get",
    path: "/report/digest",
    summary: "What was stopped, asked, answered and lost in each project, and the questions that repeat",
    needs: "read",
    query: v.object({ member: word, project: word, window_seconds: count(1) }),
    response: digestSchema,
    handle: ({ query }, { supervisor }) =>
      supervisor.reports.digest({ ...query, windowSeconds: query.window_seconds }),
  }),
];
