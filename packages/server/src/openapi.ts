import { toJsonSchema } from "@valibot/to-json-schema";
import type * as v from "valibot";
import type { RouteDescription } from "./http/route.js";

const ERROR = { type: "object", properties: { error: { type: "string" } }, required: ["error"] };
const TOKENS = {
  open: "Needs no token.",
  ask: "Needs either token when `CS_AUTH_TOKEN` is set.",
  read: "Needs the agents' token or the operator's.",
  member: "Needs a team member's token.",
  operate: "Needs the operator's token.",
};

function jsonSchema(schema: v.GenericSchema) {
  // Checks and transforms that JSON Schema cannot express are left out.
  const options = { target: "draft-2020-12", typeMode: "input", errorMode: "ignore" } as const;
  const { $schema, ...rest } = toJsonSchema(schema, options);
  return rest;
}

const jsonContent = (schema: object) => ({ "application/json": { schema } });

function operation({ path, summary, needs, query, body, response, errors }: RouteDescription) {
  const inQuery = Object.entries((query && jsonSchema(query).properties) ?? {});
  const statuses = {
    ...((query || body) && { 400: "The request is invalid" }),
    ...(needs !== "open" && { 401: "The token is missing or wrong" }),
    403: "The Host or Origin is refused",
    ...errors,
  };
  const others = Object.entries(statuses).map(([status, description]) => [
    status,
    status === "204" ? { description } : { description, content: jsonContent(ERROR) },
  ]);
  return {
    summary,
    description: TOKENS[needs],
    security: needs === "open" ? [] : [{ bearer: [] }, { query: [] }],
    parameters: [
      ...(path.includes(":id")
        ? [{ name: "id", in: "path", required: true, schema: { type: "string" } }]
        : []),
      ...inQuery.map(([name, schema]) => ({ name, in: "query", schema })),
    ],
    requestBody: body && { required: true, content: jsonContent(jsonSchema(body)) },
    responses: {
      200: {
        description: summary,
        content: typeof response === "string" ? { [response]: {} } : jsonContent(jsonSchema(response)),
      },
      ...Object.fromEntries(others),
    },
  };
}

/** An OpenAPI 3.1 document made from the schemas that the routes themselves check with. */
export function openApiDocument(routes: readonly RouteDescription[], version = "0") {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const route of routes) {
    const path = route.path.replace(":id", "{id}");
    paths[path] = { ...paths[path], [route.method]: operation(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "ClawSentry gateway", version },
    paths,
    components: {
      securitySchemes: {
        bearer: { type: "http", scheme: "bearer" },
        query: { type: "apiKey", in: "query", name: "token" },
      },
    },
  };
}
