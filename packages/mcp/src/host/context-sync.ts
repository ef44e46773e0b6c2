import { isObject } from "@clawsentry/common";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { Link } from "../client/link.js";
import { type ContextBinding, domainOf } from "../results/binding.js";
import { findInResult } from "../results/inspect.js";

/** What a server says now of a binding that it gave earlier. */
export type ContextCheck =
  /** The caller's present view of that campaign, which may be another. */
  | { status: "bound"; binding: ContextBinding }
  /** The server refused, or is no longer among the settings. */
  | { status: "refused" }
  | { status: "unreachable"; reason: string }
  /** The server has no tool to ask with. */
  | { status: "unsupported" };

export const syncsContext = (tool: Tool): boolean => tool._meta?.sagasmith_context_sync === true;

export const syncInput = ({ campaign_id }: ContextBinding) => ({ view: "binding", payload: { campaign_id } });

/** The server says that its error will pass, so the error tells nothing of the caller's rights. */
export const isPassingError = (result: CallToolResult | undefined): boolean =>
  result !== undefined && findInResult(result, "error", isObject)?.retryable === true;

/** The tools that may have given this binding, whether or not `enabledTools` shows them to the model. */
export function toolsOfDomain(links: readonly Link[], { domain }: ContextBinding) {
  const serves = (tool: Tool) => domainOf(tool) === domain || domainOf(tool) === true;
  return links.flatMap((link) => link.catalog.tools.filter(serves).map((tool) => ({ link, tool })));
}
