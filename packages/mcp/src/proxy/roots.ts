import { fileURLToPath } from "node:url";
import { isObject } from "@clawsentry/common";
import type { JsonObject } from "../json.js";

/** The folders that a client's message offers its server: in a reply, or with a request in the newer protocol. */
export function rootsIn({ result, params }: JsonObject): string[] {
  const answers = isObject(params) && isObject(params.inputResponses) ? params.inputResponses : {};
  return [result, ...Object.values(answers)]
    .flatMap((answer) => (isObject(answer) && Array.isArray(answer.roots) ? answer.roots : []))
    .flatMap((root) => (isObject(root) && typeof root.uri === "string" ? pathOf(root.uri) : []));
}

/** Servers also take a plain path, or `file://~/x`, for a root. */
function pathOf(uri: string): string {
  try {
    return fileURLToPath(uri);
  } catch {
    return uri.replace(/^file:\/\//, "");
  }
}
