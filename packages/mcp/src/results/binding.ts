import { canonicalJson, trimText } from "@clawsentry/auth-context";
import { sha256 } from "@clawsentry/common/crypto";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import * as v from "valibot";
import { parseOrExplain } from "../explain.js";
import { findBinding } from "./inspect.js";

export const principalFingerprint = (principal: string): string => sha256(principal);

const text = v.pipe(v.string(), v.transform(trimText), v.maxLength(600));
const optionalText = v.nullish(text, "");
const fingerprint = v.pipe(text, v.regex(/^[0-9a-f]{64}$/, "expected 64 lower-case hex digits"));

const bindingSchema = v.object({
  domain: v.pipe(text, v.nonEmpty()),
  campaign_id: v.pipe(text, v.nonEmpty()),
  principal_fingerprint: fingerprint,
  authorization_fingerprint: fingerprint,
  role: optionalText,
  audience: optionalText,
  branch_id: optionalText,
  timeline_epoch: optionalText,
  rules_fingerprint: optionalText,
  context_epoch: optionalText,
  authorization_epoch: v.nullish(v.pipe(v.number(), v.safeInteger(), v.minValue(0))),
  memory_policy: v.nullish(
    v.picklist(["domain_authoritative", "standard", "isolated"]),
    "domain_authoritative",
  ),
});

/** Whose view of which campaign the model's context holds. `context_epoch` changes whenever that does. */
export type ContextBinding = v.InferOutput<typeof bindingSchema>;

/** Checks a `host_context_binding` and fills in its epoch, or throws. */
export function parseContextBinding(value: unknown): ContextBinding {
  const binding = parseOrExplain(bindingSchema, value, "host_context_binding");
  const {
    context_epoch: claimed,
    authorization_epoch: _epoch,
    memory_policy: _policy,
    ...identity
  } = binding;
  const epoch = sha256(
    canonicalJson({
      ...identity,
      timeline_epoch: identity.timeline_epoch || undefined,
      rules_fingerprint: identity.rules_fingerprint || undefined,
    }),
  );
  if (claimed && claimed !== epoch)
    throw new Error("the context binding's context_epoch does not match its fields");
  return { ...binding, context_epoch: epoch };
}

export const domainOf = (tool: Tool): unknown => tool._meta?.sagasmith_domain_context;

export interface BindingFacts {
  /** The campaign that a binding must be for. */
  campaign?: string;
  /** The call's arguments name a campaign, so a binding is due. */
  required: boolean;
  principal?: string;
}

/** The binding in a domain tool's result. One for another domain, campaign or person is an error. */
export function checkedBinding(tool: Tool, result: CallToolResult, facts: BindingFacts) {
  const domain = domainOf(tool);
  if (!domain || result.isError) return undefined;
  const found = findBinding(result);
  if (!found) {
    if (facts.required) throw new Error("the result has no context binding for its campaign");
    return undefined;
  }
  const binding = parseContextBinding(found);
  const foreign = (what: string) => new Error(`the context binding is for another ${what}`);
  if (typeof domain === "string" && binding.domain !== domain) throw foreign("domain");
  if (facts.campaign !== undefined && binding.campaign_id !== facts.campaign) throw foreign("campaign");
  if (
    facts.principal !== undefined &&
    binding.principal_fingerprint !== principalFingerprint(facts.principal)
  ) {
    throw foreign("principal");
  }
  return binding;
}
