import * as v from "valibot";
import { describeIssue } from "../issue.js";
import type { Need } from "./access.js";
import { readBody } from "./body.js";
import { failure, type Gateway, type HttpContext, json, unauthorized } from "./context.js";

/** What the OpenAPI document says of a route. */
export interface RouteDescription {
  method: "get" | "post";
  /** With at most one parameter, `:id`. */
  path: string;
  summary: string;
  needs: Need;
  query?: v.GenericSchema;
  body?: v.GenericSchema;
  /** A schema for JSON, or another media type. */
  response: v.GenericSchema | string;
  /** Statuses beyond those that any route may give. */
  errors?: Record<number, string>;
}

export interface Route extends RouteDescription {
  serve(context: HttpContext, gateway: Gateway): Promise<Response>;
}

interface Definition<Query, Body, Result> extends RouteDescription {
  query?: v.GenericSchema<unknown, Query>;
  body?: v.GenericSchema<unknown, Body>;
  response: v.GenericSchema<unknown, Result> | string;
  handle(
    /** `caller` is the name of a person who used a token of their own. */
    request: { id: string; query: Query; body: Body; context: HttpContext; caller?: string },
    gateway: Gateway,
  ): NoInfer<Result> | Response | Promise<NoInfer<Result> | Response>;
}

/** The fields in which an operator's request says who is acting. */
const SIGNATURES = ["by", "resolver_identity", "released_by", "acknowledged_by"];

const given = (query: Record<string, string>) => Object.entries(query).filter(([, value]) => value !== "");

/** A route whose access, query and body are checked before it runs. */
export function route<Query = undefined, Body = undefined, Result = never>(
  definition: Definition<Query, Body, Result>,
): Route {
  async function answer(context: HttpContext, gateway: Gateway, caller?: string): Promise<Response> {
    const query = v.safeParse(
      definition.query ?? v.unknown(),
      Object.fromEntries(given(context.req.query())),
    );
    if (!query.success) return failure(400, describeIssue(query.issues[0], "query"));
    const read = definition.body && (await readBody(context.env.incoming, "{}"));
    if (read && "problem" in read) return failure(read.status, read.problem);
    const body = v.safeParse(definition.body ?? v.unknown(), read?.message, { abortEarly: true });
    if (!body.success) return failure(400, describeIssue(body.issues[0], "body"));

    // A person's own token names them, whatever the request says.
    if (caller && definition.needs === "operate")
      for (const field of SIGNATURES) Object.assign(Object(body.output), { [field]: caller });

    const { connections, connectionOf } = gateway.listener;
    const connection = connectionOf(context.env.incoming.socket);
    connections.begin(connection);
    try {
      const id = context.req.param("id") ?? "";
      const request = { id, query: query.output as Query, body: body.output as Body, context, caller };
      const result = await definition.handle(request, gateway);
      return result instanceof Response ? result : json(result);
    } finally {
      connections.end(connection);
    }
  }

  return {
    ...definition,
    async serve(context, gateway) {
      const { incoming } = context.env;
      const foreign = gateway.access.hostProblem(incoming) ?? gateway.access.originProblem(incoming);
      if (foreign) return failure(403, foreign);
      const { needs } = definition;
      const caller =
        needs === "open" ? undefined : await gateway.access.identify(incoming, gateway.supervisor.team);
      return gateway.access.permits(incoming, needs) ? answer(context, gateway, caller) : unauthorized();
    },
  };
}
