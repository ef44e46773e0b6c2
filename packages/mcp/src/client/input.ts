import { isObject } from "@clawsentry/common";
import type { JsonObject } from "../json.js";
import type { ElicitationAnswer, LinkOptions } from "./types.js";

export async function answerForm(
  params: unknown,
  { server, elicit }: LinkOptions,
): Promise<ElicitationAnswer> {
  if (!elicit || !isObject(params) || !isObject(params.requestedSchema)) return { action: "decline" };
  return elicit({ server, message: String(params.message), requestedSchema: params.requestedSchema });
}

/** Answers the `inputRequests` of a call or a Task, one after another, since a person may be asked. */
export async function answerAll(requests: [key: string, request: unknown][], options: LinkOptions) {
  const answers: [string, JsonObject][] = [];
  for (const [key, request] of requests) {
    if (!isObject(request) || request.method !== "elicitation/create") {
      throw new Error("the server asked for input of a kind that this client does not offer");
    }
    answers.push([key, await answerForm(request.params, options)]);
  }
  return Object.fromEntries(answers);
}
