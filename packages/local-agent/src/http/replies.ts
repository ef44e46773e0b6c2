import { parseLine } from "@clawsentry/agent";
import type { Context } from "hono";
import * as v from "valibot";

/** OpenAI's clients would retry, and so run a turn's tools twice. */
export function failure(status: number, message: string, type = "invalid_request_error"): Response {
  return Response.json({ error: { message, type } }, { status, headers: { "x-should-retry": "false" } });
}

export async function readJson<Schema extends v.GenericSchema>(
  { req }: Context,
  schema: Schema,
): Promise<v.InferOutput<Schema> | Response> {
  const json = parseLine((await req.text()).trim());
  if (!json) return failure(400, "The body is not a JSON object.");
  const parsed = v.safeParse(schema, json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const cause = issue.issues?.find(({ path }) => path) ?? issue;
  return failure(400, `${v.getDotPath(issue)}: ${cause.message.slice(0, 300)}`);
}
